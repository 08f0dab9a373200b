package dev.toolrack.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** Another JVM, which is spoken to in lines. */
public final class Child implements AutoCloseable {
  private final Process process;
  private final BufferedReader output;
  private final Path errors;

  public Child(Class<?> main, Path folder, List<String> arguments) throws IOException {
    List<String> command =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-XX:-UsePerfData",
                "-Djava.io.tmpdir=" + folder, // A killed process leaves SQLite's library behind.
                "-cp",
                System.getProperty("java.class.path"),
                main.getName()));
    command.addAll(arguments);
    errors = Files.createTempFile(folder, "stderr", ".txt");
    process = new ProcessBuilder(command).redirectError(errors.toFile()).start();
    output = process.inputReader(UTF_8);
  }

  public void tell(String line) {
    PrintWriter input = new PrintWriter(process.outputWriter(UTF_8));
    input.println(line);
    input.flush();
  }

  public String hear() {
    try {
      String line = output.readLine();
      assertThat(line).as(this::errors).isNotNull();
      return line;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public String ask(String line) {
    tell(line);
    return hear();
  }

  /** Sends SIGKILL, and returns the lines that have not been heard. */
  List<String> kill() {
    assertThat(process.isAlive()).as(this::errors).isTrue();
    process.toHandle().destroyForcibly(); // Process's own method would close the output.
    process.onExit().join();
    return output.lines().toList();
  }

  /** Sends SIGTERM. */
  void terminate() {
    process.toHandle().destroy();
  }

  void awaitExit() {
    process.onExit().orTimeout(1, TimeUnit.MINUTES).join();
  }

  String errors() {
    try {
      return Files.readString(errors);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }
}
