package dev.toolrack.mcp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class McpSettingsTest {
  @ParameterizedTest
  @CsvSource({
    ",tools.example,true",
    "https://app.example,tools.example,true",
    "http://app.example,tools.example,false",
    "https://app.example.evil.example,tools.example,false",
    "http://localhost:8080,localhost:8080,true",
    "http://[::1]:1,[::1]:1,true",
    "http://localhost:3000,localhost:8080,false",
    "http://evil.example:8080,evil.example:8080,false",
    "null,localhost,false",
    "http://localhost,,false"
  })
  void onlyListedOriginsAndOurOwnOnLoopbackAreAllowed(String origin, String host, boolean allowed) {
    McpSettings settings = McpSettings.builder().allowOrigin("https://App.example:443").build();
    assertThat(settings.allowsOrigin(origin, host)).isEqualTo(allowed);
  }

  @ParameterizedTest
  @ValueSource(strings = {"*", "app.example", "https://app.example/", "https://*.example", "null"})
  void anOriginThatNoBrowserSendsIsRefused(String origin) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> McpSettings.builder().allowOrigin(origin))
        .withMessageContaining("such as");
  }
}
