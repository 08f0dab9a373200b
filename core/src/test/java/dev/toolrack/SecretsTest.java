package dev.toolrack;

import static dev.toolrack.Samples.echo;
import static dev.toolrack.Samples.handledBy;
import static dev.toolrack.Samples.rackBuilder;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.toolrack.json.Json;
import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SecretsTest {
  private static final String KEY = "sk-live/9f+Q \"é\"&z";
  private static final String ECHO = "[REDACTED]";

  private final Toolrack rack = rackBuilder().logPayloads(true).build();

  @BeforeEach
  void putKey() {
    rack.secrets().put("key", KEY);
  }

  @Test
  void aSecretIsResolvedAtCallTime() {
    ToolView view = handledBy(rack, "t", call -> ToolResult.of(call.secret("key").length()));
    assertThat(view.call("t", "{}").text()).isEqualTo(String.valueOf(KEY.length()));

    rack.secrets().put("key", "rotated-key");
    assertThat(view.call("t", "{}").text()).isEqualTo("11");

    assertThat(rack.secrets().remove("key")).isTrue();
    assertThat(rack.secrets().names()).isEmpty();
    assertThat(view.call("t", "{}").toString())
        .startsWith("FAILED")
        .contains("\"key\", which is not set");
  }

  @Test
  void aSourceIsToldTheCallerAndComesFirst() {
    Toolrack own =
        Toolrack.builder()
            .secretSource(
                (name, caller) -> caller.attribute("id").map(id -> Secret.of(id + "-" + name)))
            .build();
    own.secrets().put("key", "shared-value");
    ToolView view =
        handledBy(
            own,
            "t",
            call -> ToolResult.text(call.secret("key").length() + " " + call.secret("key")));

    assertThat(view.as(Caller.of("ada")).call("t", "{}").text()).isEqualTo("7 " + ECHO);
    assertThat(view.call("t", "{}").text()).isEqualTo("12 " + ECHO);
  }

  @Test
  void aBoundSecretIsGivenOnlyForItsHosts() {
    rack.secrets().put("key", KEY, AllowedHosts.of("api.shop.example"));
    handledBy(
        rack, "right", call -> ToolResult.of(call.secret("key", "api.shop.example").equals(KEY)));
    handledBy(rack, "wrong", call -> ToolResult.of(call.secret("key", "other.example")));
    ToolView view = handledBy(rack, "unsaid", call -> ToolResult.of(call.secret("key")));

    assertThat(view.call("right", "{}").text()).isEqualTo("true");
    assertThat(view.call("wrong", "{}").verdict()).isEqualTo(Verdict.DENIED);
    assertThat(view.call("unsaid", "{}").verdict()).isEqualTo(Verdict.DENIED);
    assertThatThrownBy(() -> rack.secrets().put("key", "rotated"))
        .hasMessageContaining("is bound to api.shop.example");
  }

  @ParameterizedTest
  @CsvSource({
    "https://hooks.example/T0/abc,OK",
    "https://other.example/T0/abc,DENIED",
    "not a url T0/abc,FAILED"
  })
  void aSecretUrlIsCheckedAgainstItsOwnHost(String url, Verdict verdict) {
    rack.secrets().put("hook", url, AllowedHosts.of("hooks.example"));
    ToolResult result =
        handledBy(rack, "t", call -> ToolResult.of(call.secretUrl("hook"))).call("t", "{}");

    assertThat(result.verdict()).isEqualTo(verdict);
    assertThat(result.text()).doesNotContain("T0/abc");
  }

  @ParameterizedTest
  @CsvSource({
    "API.Shop.Example.,true",
    "a.b.cdn.example,true",
    "[::1],true",
    "cdn.example,false",
    "xcdn.example,false",
    "x.api.shop.example,false",
    "api.shop.example.other.example,false"
  })
  void hostsMatchByWholeLabels(String host, boolean allowed) {
    assertThat(AllowedHosts.of("api.shop.example", "*.cdn.example", "::1").allows(host))
        .isEqualTo(allowed);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "*", "https://shop.example", "shop.example:443", "shop.example/v1"})
  void whatIsNotAHostIsRefused(String host) {
    assertThatThrownBy(() -> AllowedHosts.of(host)).hasMessageContaining("is not a host");
  }

  @Test
  void aShortSecretIsRedactedOnlyWhereItIsUsed() {
    rack.secrets().put("pin", "2030");
    handledBy(rack, "uses", call -> ToolResult.of(call.secret("pin")));
    ToolView view = handledBy(rack, "year", call -> ToolResult.of("2030"));

    assertThat(view.call("uses", "{}").text()).isEqualTo(ECHO);
    assertThat(view.call("year", "{}").text()).isEqualTo("2030");
  }

  @Test
  void everyPartOfAResultAndItsRecordIsRedacted() {
    List<Progress> progress = new ArrayList<>();
    ToolResult result =
        handledBy(
                rack,
                "t",
                call -> {
                  call.conceal("derived-token");
                  call.diagnostic(KEY);
                  call.progress(Progress.of(1).withMessage(KEY));
                  return ToolResult.parts(
                      List.of(
                          Content.text("derived-token")
                              .withUri(URI.create("urn:x:" + URLEncoder.encode(KEY, UTF_8))),
                          Content.json(Json.write(Map.of(KEY, KEY))),
                          Content.bytes(new byte[] {1}, "x/" + KEY)));
                })
            .withProgress(progress::add)
            .call("t", "{}");

    assertThat(result.content().get(0).text()).isEqualTo(ECHO);
    assertThat(result.content().get(0).uri()).contains(URI.create("urn:redacted"));
    assertThat(result.json()).contains(Json.tree(Map.of(ECHO, ECHO)));

    assertThat(result.content().get(2).mediaType()).isEqualTo("x/" + ECHO);
    assertThat(result.diagnostics()).isEqualTo(ECHO);
    assertThat(progress).extracting(Progress::message).containsExactly(ECHO);
    Execution record = rack.executions().list().get(0);
    assertThat(record.result().orElseThrow()).contains(ECHO).doesNotContain("sk-live");
    assertThat(record.diagnostics()).contains(ECHO);
  }

  @Test
  void aSecretSentAsANameOrAnArgumentIsNotLogged() {
    ToolResult result = rack.view().call(KEY, Map.of("a", KEY));

    Execution record = rack.executions().list().get(0);
    assertThat(result.text()).contains(ECHO);
    assertThat(record.tool()).isEqualTo(ECHO);
    assertThat(record.arguments()).contains("{\"a\":\"[REDACTED]\"}");
  }

  @Test
  void anExceptionThatQuotesASecretIsLoggedWithoutIt() {
    ToolView view =
        handledBy(
            rack,
            "t",
            call -> {
              Exception failure =
                  new IOException("request failed", new IllegalArgumentException("header " + KEY));
              failure.addSuppressed(new IOException("url " + URLEncoder.encode(KEY, UTF_8)));
              throw failure;
            });

    try (HostLog log = new HostLog()) {
      view.call("t", "{}");
      assertThat(log.text())
          .contains("request failed", "header " + ECHO, "url " + ECHO)
          .doesNotContain("sk-live");
    }
  }

  @Test
  void cuttingALongErrorLeavesNoHalfSecret() {
    ToolView view =
        handledBy(
            rack, "t", call -> ToolResult.error(Verdict.UPSTREAM_ERROR, "x".repeat(8185) + KEY));

    assertThat(view.call("t", "{}").text()).endsWith("x[REDACT...");
  }

  @Test
  void anInterceptorSeesARedactedResultAndItsOwnIsRedacted() {
    List<String> seen = new ArrayList<>();
    Toolrack own =
        Toolrack.builder()
            .interceptor(
                (call, next) -> {
                  seen.add(next.handle(call).text());
                  return ToolResult.text(KEY);
                })
            .build();
    own.secrets().put("key", KEY);

    assertThat(handledBy(own, "t", call -> ToolResult.text(KEY)).call("t", "{}").text())
        .isEqualTo(ECHO);
    assertThat(seen).containsExactly(ECHO);
  }

  @Test
  void aSecretPastedIntoAConfigurationIsRefused() {
    assertThatThrownBy(() -> rack.tools().register(echo("t", "Bearer " + KEY)))
        .hasMessageContaining("Write {{secret:name}}")
        .hasMessageNotContaining("sk-live");
    assertThat(rack.tools().list()).isEmpty();
  }

  @Test
  void noToStringOrRefusalQuotesAValue() {
    List<Object> objects =
        List.of(
            rack,
            rack.secrets(),
            Secret.of(KEY),
            echo("t", KEY),
            Content.text(KEY),
            Caller.of("ada").with("token", KEY),
            ToolOverride.builder().fixedArgument("a", KEY).build(),
            new Store.Changes(1, List.of(new Store.Entry(Store.SECRET, "key", KEY)), true));

    assertThat(objects)
        .allSatisfy(object -> assertThat(object.toString()).doesNotContain("sk-live"));
    assertThatThrownBy(() -> rack.secrets().put(KEY, "key"))
        .isInstanceOf(DefinitionException.class)
        .hasMessageNotContaining("sk-live");
    assertThatThrownBy(() -> rack.secrets().put("key", " "))
        .hasMessage("secret \"key\": the value is blank.");
  }
}
