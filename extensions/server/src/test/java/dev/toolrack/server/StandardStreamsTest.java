package dev.toolrack.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.toolrack.json.Json;
import java.io.OutputStream;
import org.junit.jupiter.api.Test;

class StandardStreamsTest {
  @Test
  void whatAToolPrintsGoesToStandardErrorAndTheProcessEndsWithItsInput() throws Exception {
    Process process = new ProcessBuilder(Shop.command()).start();
    try {
      try (OutputStream in = process.getOutputStream()) {
        in.write(
            (Raw.json(
                        "{'jsonrpc':'2.0','id':1,'method':'initialize','params':{'protocolVersion':'2025-11-25'}}")
                    + "\n"
                    + Raw.json(
                        "{'jsonrpc':'2.0','id':2,'method':'tools/call','params':{'name':'noisy'}}")
                    + "\n")
                .getBytes(UTF_8));
      }
      assertThat(
              process.inputReader(UTF_8).lines().map(line -> Json.parse(line).path("id").asInt()))
          .containsExactly(1, 2);
      assertThat(process.errorReader(UTF_8).lines()).contains("a stray line");
      assertThat(process.waitFor()).isZero();
    } finally {
      process.destroyForcibly();
    }
  }
}
