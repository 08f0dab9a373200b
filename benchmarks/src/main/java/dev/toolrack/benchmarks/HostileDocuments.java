package dev.toolrack.benchmarks;

import dev.toolrack.DefinitionException;
import dev.toolrack.openapi.OpenApiImporter;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;

/** How long a cold JVM with a small heap takes to refuse OpenAPI documents that are costly. */
public final class HostileDocuments {
  private static final String HEAD = "openapi: 3.1.0\nservers: [{url: 'http://localhost'}]\n";
  private static final String OPERATION =
      "paths: {/x: {post: {requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/s0'}}}}}}}\n";

  private HostileDocuments() {}

  static void measure(Report report) throws Exception {
    SmallHeap.run(HostileDocuments.class).forEach((what, ms) -> report.figure(what, ms, "ms"));
  }

  /** Prints each time. */
  public static void main(String[] args) throws IOException {
    Path file = Files.createTempFile("document", ".yaml");
    try {
      try (RandomAccessFile large = new RandomAccessFile(file.toFile(), "rw")) {
        large.setLength(1L << 30);
      }
      time("a file of 1 GiB", file, "over the limit");

      StringBuilder aliases = new StringBuilder(HEAD + "a0: &a0 [x]\n");
      for (int i = 1; i < 40; i++) {
        aliases.append("a%d: &a%d [%s]\n".formatted(i, i, ("*a" + (i - 1) + ",").repeat(9)));
      }
      time("aliases that expand to 9^39 values", Files.writeString(file, aliases), "aliases");

      StringBuilder loop = new StringBuilder(HEAD + OPERATION + "components:\n schemas:\n");
      for (int i = 0; i < 10_000; i++) {
        loop.append("  s%d: {$ref: '#/components/schemas/s%d'}\n".formatted(i, (i + 1) % 10_000));
      }
      time("a loop of 10,000 references", Files.writeString(file, loop), "is a loop");

      time(
          "a million levels",
          Files.writeString(file, HEAD + "a: " + "[".repeat(1_000_000)),
          "nested");
    } finally {
      Files.delete(file);
    }
  }

  private static void time(String what, Path file, String reason) {
    long start = System.nanoTime();
    String answer;
    try {
      answer = OpenApiImporter.named("Api").read(file).skipped().toString();
    } catch (DefinitionException e) {
      answer = String.valueOf(e.getMessage());
    }
    SmallHeap.print(what, (System.nanoTime() - start) / 1e6);
    Measurement.check(answer.contains(reason), answer);
  }
}
