package dev.toolrack;

import static dev.toolrack.Samples.handledBy;
import static dev.toolrack.Samples.rack;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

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
}
