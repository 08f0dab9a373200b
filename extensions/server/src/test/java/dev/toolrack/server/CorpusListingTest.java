package dev.toolrack.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.toolrack.Toolrack;
import dev.toolrack.http.HttpTarget;
import dev.toolrack.mcp.McpSettings;
import dev.toolrack.openapi.OpenApiImporter;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class CorpusListingTest {
  @Test
  void noImportedToolMakesAClientRefuseTheList() throws Exception {
    Node.require();
    Path corpus = Path.of(System.getProperty("toolrack.corpus", "no-corpus"));
    assumeTrue(
        Files.isDirectory(corpus) || "true".equals(System.getenv("CI")),
        "set -Dtoolrack.corpus to list the public documents");
    try (Toolrack rack = Toolrack.builder().target(HttpTarget.create()).build();
        Stream<Path> files =
            Stream.concat(
                Files.list(corpus.resolve("openapi")), Files.list(corpus.resolve("swagger2")))) {
      for (Path file : files.filter(one -> one.toString().matches(".*\\.(json|yaml)")).toList()) {
        rack.connectors()
            .register(
                OpenApiImporter.named(file.getFileName().toString())
                    .baseUrl(URI.create("http://localhost"))
                    .read(file)
                    .connector());
      }

      assertThat(listing(rack, true)).isEqualToIgnoringWhitespace("678 tools");
      assertThat(listing(rack, false)).contains(" lacks ");
    }
  }

  private static String listing(Toolrack rack, boolean portable) throws Exception {
    try (Host.Running server =
        Host.STANDALONE.start(rack, McpSettings.builder().portableSchemas(portable).build())) {
      return Node.run(
              List.of(
                  Node.FOLDER.resolve("listing.mjs").toString(),
                  server.uri().resolve("/mcp").toString()))
          .output();
    }
  }
}
