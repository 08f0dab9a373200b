package dev.toolrack;

import static dev.toolrack.Samples.handledBy;
import static dev.toolrack.Samples.rack;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.toolrack.json.Json;
import java.net.URL;
import java.net.URLEncoder;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Whatever form a server echoes a secret in, the result has only the mark. */
class RedactionTest {
  private static final String MARK = "[REDACTED]";
  private static final int[] ALPHABET = "abXY019 /+=&%\"'\\<>:?~*\n\té€🧾".codePoints().toArray();

  enum Echo {
    RAW(s -> s),
    FORM(s -> URLEncoder.encode(s, UTF_8)),
    URL(s -> FORM.of(s).replace("+", "%20")),
    URL_KEEPING_SLASHES(s -> URL.of(s).replace("%2F", "/")),
    EVERY_BYTE_IN_LOWER_CASE(s -> HexFormat.of().withPrefix("%").formatHex(s.getBytes(UTF_8))),
    URL_TWICE(s -> URL.of(URL.of(s))),
    JSON(s -> Json.write(s).substring(1, Json.write(s).length() - 1)),
    JSON_ESCAPING_SLASHES(s -> JSON.of(s).replace("/", "\\/")),
    JSON_IN_ASCII(s -> s.chars().mapToObj(c -> String.format("\\u%04X", c)).collect(joining())),
    HTML(
        s ->
            s.replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace("\"", "&quot;")
                .replace("'", "&#39;")),
    READ_AS_LATIN_1(s -> new String(s.getBytes(UTF_8), ISO_8859_1));

    private final UnaryOperator<String> form;

    Echo(UnaryOperator<String> form) {
      this.form = form;
    }

    String of(String secret) {
      return form.apply(secret);
    }
  }

  private final Toolrack rack = rack();
  private final AtomicReference<ToolResult> next = new AtomicReference<>();
  private final ToolView view =
      handledBy(
          rack,
          "t",
          call -> {
            rack.secrets().names().forEach(call::secret);
            return next.get();
          });
  private final Random random = new Random(20);

  @ParameterizedTest
  @EnumSource(Echo.class)
  void anyEchoOfAnySecretIsRedactedAndJsonStaysJson(Echo echo) {
    for (int i = 0; i < 100; i++) {
      String secret = newSecret();
      String said = "(" + echo.of(secret) + ")";
      String clean = "(" + MARK + ")";

      assertThat(through(ToolResult.text(said)).text()).as(secret).isEqualTo(clean);
      assertThat(through(ToolResult.error(Verdict.UPSTREAM_ERROR, said)).text())
          .as(secret)
          .isEqualTo(clean);
      assertThat(through(ToolResult.of(Map.of(said, List.of(said, 1)))).json())
          .as(secret)
          .contains(Json.tree(Map.of(clean, List.of(clean, 1))));
      assertThat(through(ToolResult.json('"' + Echo.JSON_IN_ASCII.of(said) + '"')).json())
          .as(secret)
          .contains(Json.tree(clean));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"%s:", ":%s", "a:%s", "ab:%s", "user:%s"})
  void basicCredentialsAreRedactedAtAnyOffset(String credentials) {
    for (int i = 0; i < 100; i++) {
      String encoded =
          Base64.getEncoder().encodeToString(credentials.formatted(newSecret()).getBytes(UTF_8));

      // What stays encodes the user name, the colon and a few bits at each end of the secret.
      assertThat(through(ToolResult.text("Basic " + encoded)).text())
          .matches("Basic \\S{0,7}\\[REDACTED]\\S{0,5}");
    }
  }

  @Test
  void aResultWithoutASecretKeepsItsVeryText() {
    newSecret();
    String json = "{ \"a\": 1.50, \"b\": \"\\u00e9 \\\\ 100% &amp; %E2\" }";

    assertThat(through(ToolResult.json(json)).text()).isEqualTo(json);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "%",
        "%4",
        "%F0%9F",
        "%FF%BF%BF%BF",
        "\\",
        "\\u12",
        "&",
        "&#;",
        "&#x;",
        "&#xFFFFFFFF;"
      })
  void aBrokenEscapeIsOrdinaryText(String text) {
    newSecret();

    assertThat(through(ToolResult.text(text)).text()).isEqualTo(text);
  }

  @Test
  void overlappingSecretsLeaveNoRemainder() {
    rack.secrets().put("a", "4f9c2b7e81d6");
    rack.secrets().put("b", "81d6a0c3x8Kq2");
    assertThat(through(ToolResult.text("(4f9c2b7e81d6a0c3x8Kq2)")).text())
        .isEqualTo("(" + MARK + ")");
  }

  @Test
  void aSecretEchoedAsANumberOrAsStructureLeavesJson() {
    rack.secrets().put("number", "12345678");
    rack.secrets().put("document", "{\"k\":\"v\"}");

    assertThat(through(ToolResult.json("[12345678,1]")).text()).isEqualTo("[\"[REDACTED]\",1]");
    assertThat(through(ToolResult.json("[{\"k\":\"v\"}]")).json())
        .contains(Json.tree("[" + MARK + "]"));
  }

  @Test
  void keysThatRedactAlikeKeepTheirValues() {
    rack.secrets().put("a", "first-secret");
    rack.secrets().put("b", "second-secret");

    JsonNode json =
        through(ToolResult.json("{\"first-secret\":1,\"second-secret\":2}")).json().orElseThrow();
    assertThat(json).extracting(JsonNode::intValue).containsExactly(1, 2);
  }

  private String newSecret() {
    StringBuilder secret = new StringBuilder("k");
    random
        .ints(6 + random.nextInt(20), 0, ALPHABET.length)
        .forEach(i -> secret.appendCodePoint(ALPHABET[i]));
    rack.secrets().put("key", secret.append('z').toString());
    return secret.toString();
  }

  private ToolResult through(ToolResult result) {
    next.set(result);
    return view.call("t", "{}");
  }

  @Test
  void noFieldOfADefinitionMayHoldASecret() {
    rack.secrets().put("key", "sk-4f9c2b7e81d6a0Zq");
    assertThatThrownBy(
            () ->
                rack.tools()
                    .register(
                        Tool.builder("a").meta(Map.of("k", "sk-4f9c2b7e81d6a0Zq")).build(),
                        call -> ToolResult.of(1)))
        .hasMessageContaining("holds the value of a secret")
        .hasMessageNotContaining("sk-");
  }
}
