package dev.toolrack.examples;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Holds every Java block of the manual to code that is compiled and run. */
class SnippetsTest {
  private static final Pattern BLOCK =
      Pattern.compile(
          "^[ \\t]*```java[ \\t]*$(.*?)^[ \\t]*```", Pattern.MULTILINE | Pattern.DOTALL);
  private static final Pattern IMPORT_OR_SPACE =
      Pattern.compile("^[ \\t]*import [\\w. *]+;|\\s", Pattern.MULTILINE);

  @Test
  void everyJavaBlockIsAnExcerptOfCodeThatRuns() throws IOException {
    Path root = Path.of("..").toRealPath();

    assertThat(Files.readString(root.resolve("README.md"))).containsPattern(BLOCK);
    assertThat(strayBlocks(root))
        .as("Java blocks that are in no *ManualTest.java and not in examples/src/main")
        .isEmpty();
  }

  @Test
  void onlyAnUnbrokenExcerptOfAManualTestOrAnExampleCounts(@TempDir Path root) throws IOException {
    write(root, "extensions/x/src/test/java/XManualTest.java", "a(1,\n    2); b(); c();");
    write(root, "extensions/x/src/test/java/XTest.java", "d();");
    write(root, "extensions/x/target/src/test/java/OldManualTest.java", "d();");
    write(root, "examples/src/main/java/Program.java", "e();");
    write(
        root,
        "README.md",
        "```java\r\nimport x.Y;\r\na(1, 2);\r\nb();\r\n```\r\n```java\r\nd();\r\n```");
    write(
        root,
        "docs/page.md",
        "```java\ne();\n```\n```json\n{}\n```\n  ```java\n  a(1, 2); c();\n  ```");

    assertThat(strayBlocks(root)).containsExactly("README.md:6", "page.md:7");
  }

  private static List<String> strayBlocks(Path root) throws IOException {
    List<String> sources = sources(root);
    List<Path> pages = new ArrayList<>(List.of(root.resolve("README.md")));
    try (Stream<Path> docs = Files.list(root.resolve("docs"))) {
      docs.filter(page -> page.toString().endsWith(".md")).sorted().forEach(pages::add);
    }
    List<String> stray = new ArrayList<>();
    for (Path page : pages) {
      String text = Files.readString(page);
      Matcher block = BLOCK.matcher(text);
      while (block.find()) {
        String code = compact(block.group(1));
        if (sources.stream().noneMatch(source -> source.contains(code))) {
          stray.add(page.getFileName() + ":" + text.substring(0, block.start(1)).lines().count());
        }
      }
    }
    return stray;
  }

  private static List<String> sources(Path root) throws IOException {
    List<String> sources = new ArrayList<>();
    Files.walkFileTree(
        root,
        new SimpleFileVisitor<>() {
          @Override
          public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
            String name = root.relativize(folder).getFileName().toString();
            return name.equals("target") || name.startsWith(".")
                ? FileVisitResult.SKIP_SUBTREE
                : FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFile(Path file, BasicFileAttributes attributes)
              throws IOException {
            String name = file.getFileName().toString();
            boolean example =
                file.startsWith(root.resolve("examples/src/main"))
                    || file.startsWith(root.resolve("examples/spring-boot/src/main"));
            if (name.endsWith(example ? ".java" : "ManualTest.java")) {
              sources.add(compact(Files.readString(file)));
            }
            return FileVisitResult.CONTINUE;
          }
        });
    return sources;
  }

  private static String compact(String code) {
    return IMPORT_OR_SPACE.matcher(code).replaceAll("");
  }

  private static void write(Path root, String path, String text) throws IOException {
    Files.createDirectories(root.resolve(path).getParent());
    Files.writeString(root.resolve(path), text);
  }
}
