package dev.toolrack.mcptarget;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The scenarios that are left out need OAuth discovery, elicitation or an extension. */
@Tag("slow")
class ClientConformanceTest {
  @ParameterizedTest
  @CsvSource({
    "initialize,2025-11-25",
    "tools_call,2025-06-18",
    "tools_call,2025-11-25",
    "tools_call,2026-07-28",
    "sse-retry,2025-11-25",
    "request-metadata,2026-07-28",
    "http-standard-headers,2026-07-28",
    "http-custom-headers,2026-07-28",
    "http-invalid-tool-headers,2026-07-28",
    "json-schema-ref-no-deref,2026-07-28",
    "json-schema-2020-12-preservation,2025-11-25",
    "json-schema-2020-12-preservation,2026-07-28"
  })
  void passes(String scenario, String revision, @TempDir Path folder) throws Exception {
    Path log = folder.resolve("log");
    ProcessBuilder builder =
        new ProcessBuilder(
                Programs.node(
                    "conformance",
                    "client",
                    "--scenario",
                    scenario,
                    "--spec-version",
                    revision,
                    "--timeout",
                    "90000",
                    "--command",
                    String.join(" ", Programs.java(ConformanceClient.class))))
            .redirectErrorStream(true)
            .redirectOutput(log.toFile());
    builder.environment().put("CLASSPATH", Programs.CLASS_PATH);
    Process suite = builder.start();
    try {
      assertThat(suite.waitFor(2, TimeUnit.MINUTES)).isTrue();
    } finally {
      suite.destroyForcibly();
    }
    String output = Files.readString(log);
    assertThat(output)
        .containsPattern("Passed: ([1-9]\\d*)/\\1, 0 failed, 0 warnings")
        .doesNotContain("Exception");
    assertThat(suite.exitValue()).as(output).isZero();
  }
}
