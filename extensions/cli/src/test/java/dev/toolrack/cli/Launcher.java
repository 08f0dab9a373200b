package dev.toolrack.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.toolrack.json.Json;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * The built launcher, as one user runs it: no locale, and a home and working folder of their own.
 */
final class Launcher implements AutoCloseable {
  final Map<String, String> environment = new HashMap<>();
  private final Path script;
  private final Path folder;
  private final List<Process> started = new ArrayList<>();

  Launcher(Path script, Path folder) {
    this.script = script;
    this.folder = folder;
    environment.put("PATH", System.getenv("PATH"));
    environment.put("JAVA_HOME", System.getProperty("java.home"));
    environment.put("HOME", folder.toString());
    environment.put("TOOLRACK", script.toString());
    environment.put("XDG_CACHE_HOME", Path.of("target").toAbsolutePath().toString());
    environment.put("LC_ALL", "C");
  }

  /** A command that has started. */
  record Running(Process process, Path err) {
    Ran finish() throws Exception {
      process.getOutputStream().close();
      String out =
          process.inputReader(UTF_8).lines().map(line -> line + "\n").collect(Collectors.joining());
      return new Ran(process.waitFor(), out, Files.readString(err));
    }

    /** Sends SIGTERM. {@code Process.destroy} would also close the streams. */
    Ran stop() throws Exception {
      process.toHandle().destroy();
      return finish();
    }

    /** Waits for {@code serve --json} to listen. */
    URI url() throws IOException {
      String line = process.inputReader(UTF_8).readLine();
      assertThat(line).as(Files.readString(err)).startsWith("{\"url\"");
      return URI.create(Json.parse(line).path("url").asText());
    }
  }

  /** Starts a shell's line. It goes through a file, so that this JVM's locale has no say in it. */
  Running shell(String line) throws IOException {
    Path file = Files.writeString(Files.createTempFile(folder, "line", ".sh"), line);
    Path err = Files.createTempFile(folder, "err", ".txt");
    ProcessBuilder builder =
        new ProcessBuilder("sh", file.toString())
            .directory(folder.toFile())
            .redirectError(err.toFile());
    builder.environment().clear();
    builder.environment().putAll(environment);
    Process process = builder.start();
    started.add(process);
    return new Running(process, err);
  }

  Running start(String arguments) throws IOException {
    return shell("exec '" + script + "' " + arguments);
  }

  /** Returns the output of a command that must succeed, with nothing on standard error. */
  String ok(String arguments) throws Exception {
    Ran ran = start(arguments).finish();
    assertThat(ran.err()).as(arguments).isEmpty();
    return ran.ok();
  }

  void write(String name, String text) throws IOException {
    Files.writeString(folder.resolve(name), text);
  }

  @Override
  public void close() {
    started.forEach(Process::destroyForcibly);
  }
}
