package dev.toolrack;

import static dev.toolrack.Samples.handledBy;
import static dev.toolrack.Samples.rack;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.toolrack.json.Json;
import dev.toolrack.json.JsonException;
import java.time.LocalDate;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class ToolResultTest {
  record Order(String id, LocalDate due, Optional<String> note) {}

  @Test
  void anyValueBecomesTextOrJson() {
    assertThat(ToolResult.of("{}").json()).isEmpty();
    assertThat(ToolResult.of(null).text()).isEqualTo("Done.");
    assertThat(ToolResult.parts(List.of()).text()).isEqualTo("Done.");
    assertThat(ToolResult.of(new Order("a", LocalDate.of(2030, 1, 31), Optional.empty())).text())
        .isEqualTo("{\"id\":\"a\",\"due\":\"2030-01-31\",\"note\":null}");
  }

  @Test
  void jsonTextIsCheckedAndKept() {
    assertThat(ToolResult.json("\uFEFF{ \"n\": 1.50 }").text()).isEqualTo("{ \"n\": 1.50 }");
    assertThatThrownBy(() -> ToolResult.json("{")).isInstanceOf(JsonException.class);
  }

  @Test
  void bytesPassThroughACallUnchangedAndUnshared() {
    Toolrack rack = rack();
    rack.secrets().put("key", "some-other-secret");
    byte[] png = HexFormat.of().parseHex("89504e4700ff");
    ToolResult made = ToolResult.bytes(png, "image/png");
    png[0] = 0;

    Content part = handledBy(rack, "t", call -> made).call("t", "{}").content().get(0);
    part.bytes()[1] = 0;
    assertThat(part.bytes()).asHexString().isEqualTo("89504E4700FF");
    assertThat(part.mediaType()).isEqualTo("image/png");
    assertThat(part.text()).isEqualTo("[image/png, 6 bytes]");
  }

  @Test
  void metadataIsForTheHostAndIsRedactedInAnErrorToo() {
    try (Toolrack rack = Toolrack.builder().build()) {
      rack.secrets().put("key", "sk-4f9c2b7e81d6");
      for (ToolResult bare :
          List.of(ToolResult.text("done"), ToolResult.error(Verdict.FAILED, "done"))) {
        rack.tools().remove("t");
        ToolResult result =
            Samples.handledBy(
                    rack,
                    "t",
                    call ->
                        bare.withMetadata("status", 201)
                            .withMetadata("echo", List.of("sk-4f9c2b7e81d6")))
                .call("t", "{}");
        result.metadata().removeAll();

        assertThat(result.text()).isEqualTo("done");
        assertThat(result.metadata()).hasToString("{\"status\":201,\"echo\":[\"[REDACTED]\"]}");
        assertThat(Json.parse(result.toJson()).get("metadata")).isEqualTo(result.metadata());
      }
    }
  }
}
