package dev.toolrack.sandbox;

import static org.assertj.core.api.Assertions.assertThat;

import dev.toolrack.Tool;
import dev.toolrack.Toolrack;
import dev.toolrack.js.JavaScriptTarget;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@DisabledOnOs(OS.WINDOWS)
class StartCacheTest {
  @TempDir Path folder;

  private Optional<StartCache> open(Path root, String jar) {
    return StartCache.open(root, "test", List.of(folder.resolve(jar)), folder);
  }

  private static List<Path> under(Path root) throws IOException {
    try (Stream<Path> files = Files.walk(root)) {
      return files.filter(Files::isRegularFile).toList();
    }
  }

  @Test
  void aFolderThatOthersCanOpenOrALinkIsNotUsed() throws IOException {
    Path root = folder.resolve("cache");
    assertThat(open(root, "a.jar")).isPresent();
    assertThat(open(Files.createSymbolicLink(folder.resolve("link"), root), "a.jar")).isEmpty();
    Files.setPosixFilePermissions(root, PosixFilePermissions.fromString("rwxrwx---"));
    assertThat(open(root, "a.jar")).isEmpty();
    assertThat(open(Files.createFile(folder.resolve("file")), "a.jar")).isEmpty();
  }

  @Test
  void aChangedJarGetsNewFilesAndOnlyOurOldFoldersArePruned() throws IOException {
    Path root = folder.resolve("cache");
    open(root, "a.jar").orElseThrow().write("file", new byte[] {1});
    assertThat(open(root, "a.jar").orElseThrow().read("file")).isPresent();
    Files.writeString(folder.resolve("a.jar"), "another");
    assertThat(open(root, "a.jar").orElseThrow().read("file")).isEmpty();

    Path foreign = Files.writeString(root.resolve("notes"), "not ours");
    for (int i = 0; i < 6; i++) {
      open(root, i + ".jar");
    }
    assertThat(root.toFile().list()).hasSize(5).contains(foreign.getFileName().toString());
  }

  @Test
  @Tag("slow")
  void scriptsRunWhenTheArchiveIsNewInUseDamagedOrDeleted() throws IOException {
    Path root = folder.resolve("cache");
    assertThat(sum(root)).isEqualTo("3");
    Path archive = under(root).get(0);
    assertThat(under(root)).singleElement().matches(file -> file.toFile().length() > 1 << 20);
    assertThat(sum(root)).isEqualTo("3");
    Files.writeString(archive, "not an archive");
    assertThat(sum(root)).isEqualTo("3");
    new WorkerFolder(root).delete();
    assertThat(sum(null)).isEqualTo("3");
    assertThat(root).doesNotExist();
  }

  private static String sum(Path root) {
    try (Toolrack rack =
        Toolrack.builder().target(JavaScriptTarget.builder().cacheFolder(root).build()).build()) {
      rack.tools()
          .register(
              Tool.builder("sum").target("javascript", Map.of("code", "return 1 + 2;")).build());
      return rack.view().call("sum", "{}").text();
    }
  }
}
