package dev.toolrack.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class OlderClientsTest {
  private static final String SEEN = "8 tools, {\"status\":\"A-17 shipped\"}";

  private static List<String> thenTheServer(String... arguments) {
    return Stream.concat(Stream.of(arguments), Shop.command().stream()).toList();
  }

  @Test
  void theTypeScriptSdk110ConnectsListsAndCalls() throws Exception {
    Node.require();
    assertThat(Node.run(thenTheServer(Node.FOLDER.resolve("old-client.mjs").toString())).output())
        .contains(SEEN);
  }

  @Test
  void theJavaSdk018ConnectsListsAndCalls() throws Exception {
    String classPath =
        Stream.concat(
                Stream.of(Path.of("target", "old-sdk") + File.separator + "*"),
                Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
                    .filter(entry -> !entry.contains("modelcontextprotocol")))
            .collect(Collectors.joining(File.pathSeparator));
    List<String> arguments =
        thenTheServer("-cp", classPath, "src/test/resources/OldJavaClient.java");

    assertThat(Node.run(Shop.command().get(0), arguments).output()).contains("2024-11-05: " + SEEN);
  }
}
