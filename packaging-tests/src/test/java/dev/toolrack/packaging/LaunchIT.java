package dev.toolrack.packaging;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Launches the host from a folder with spaces. The pom also runs it under {@code exec:java}. */
@Tag("slow")
class LaunchIT {
  private Path folder;

  @BeforeEach
  void makeFolder(@TempDir Path temporary) throws IOException {
    folder = Files.createDirectory(temporary.resolve("my host 100% + more"));
  }

  @Test
  void springBootFatJar() throws Exception {
    assertRuns("-jar", copy("-boot").toString());
  }

  @Test
  void shadedJar() throws Exception {
    assertRuns("-jar", copy("-shaded").toString());
  }

  @Test
  void classPath() throws Exception {
    assertRuns("-cp", looseJars(), Host.class.getName());
  }

  @Test
  void modulePath() throws Exception {
    assertRuns("-p", looseJars(), "-m", "dev.toolrack.packaging/" + Host.class.getName());
  }

  private void assertRuns(String... launch) throws Exception {
    Path temporary = Files.createDirectory(folder.resolve("temporary files"));
    Path home = Files.createDirectory(folder.resolve("home"));
    Path out = folder.resolve("out");
    Path err = folder.resolve("err");
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    // These only let the test see what is left behind.
    command.addAll(List.of("-Djava.io.tmpdir=" + temporary, "-Duser.home=" + home));
    command.addAll(List.of(launch));
    ProcessBuilder builder =
        new ProcessBuilder(command).redirectOutput(out.toFile()).redirectError(err.toFile());
    // A JVM announces each of these on standard error.
    builder
        .environment()
        .keySet()
        .removeAll(List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"));
    builder.environment().remove("XDG_CACHE_HOME");
    Process host = builder.start();
    try {
      assertThat(host.waitFor(2, TimeUnit.MINUTES)).isTrue();
    } finally {
      host.destroyForcibly();
    }
    assertThat(Files.readString(err)).isEmpty();
    assertThat(Files.readString(out).strip()).isEqualTo("\"17 costs 1,234.5\"");
    assertThat(host.exitValue()).isZero();
    assertThat(temporary).isEmptyDirectory();
    try (Stream<Path> files = Files.walk(home)) {
      assertThat(files.filter(Files::isRegularFile))
          .allMatch(
              file ->
                  file.startsWith(home.resolve(".cache/toolrack-workers"))
                      && file.endsWith("classes.jsa"));
    }
  }

  private Path copy(String kind) throws IOException {
    return Files.copy(
        Path.of(System.getProperty("host.jars") + kind + ".jar"),
        folder.resolve("host" + kind + ".jar"));
  }

  /** The host's own jar, and its libraries as the fat jar holds them. */
  private String looseJars() throws IOException {
    List<String> jars = new ArrayList<>(List.of(copy("").toString()));
    try (FileSystem fat = FileSystems.newFileSystem(copy("-boot"));
        Stream<Path> libraries = Files.list(fat.getPath("BOOT-INF/lib"))) {
      for (Path library : libraries.toList()) {
        jars.add(Files.copy(library, folder.resolve(library.getFileName().toString())).toString());
      }
    }
    return String.join(File.pathSeparator, jars);
  }
}
