package dev.toolrack.http;

import static dev.toolrack.Verdict.FAILED;
import static dev.toolrack.Verdict.INVALID_ARGUMENTS;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.toolrack.Caller;
import dev.toolrack.ToolView;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HeaderTest {
  @AutoClose private final Rig rig = new Rig();

  @Test
  void plainRequestAsksForGzipAndOffersNoUpgrade() {
    WireServer.Received request = rig.get("$url").sent("{}");

    assertThat(request.header("Accept-Encoding")).containsExactly("gzip");
    assertThat(request.headerNames())
        .isSubsetOf("Host", "Accept", "User-Agent", "Accept-Encoding", "Content-Length");
    assertThat(request.header("Accept")).containsExactly("application/json, */*;q=0.8");
    assertThat(request.header("User-Agent").get(0)).matches("toolrack/\\d+\\.\\d+\\.\\d+");
  }

  @Test
  void declaredHeaderReplacesTheDefault() {
    rig.tool("{'url':'$url','headers':{'accept-encoding':'identity','User-Agent':'shop/1'}}");

    WireServer.Received request = rig.sent("{}");

    assertThat(request.header("Accept-Encoding")).containsExactly("identity");
    assertThat(request.header("User-Agent")).containsExactly("shop/1");
  }

  @Test
  void headerWithoutAValueIsLeftOut() {
    rig.tool("{'url':'$url','headers':{'X-Note':'note {{v}}'}}", "v");

    assertThat(rig.sent("{'v':1.50}").header("X-Note")).containsExactly("note 1.50");
    assertThat(rig.sent("{'v':null}").header("X-Note")).isEmpty();
    assertThat(rig.sent("{}").header("X-Note")).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"café", "a\r\nX-Admin: 1", "a\tb", "a\0b", "a\177b", " a", "a "})
  void valueThatWouldNotArriveUnchangedIsInvalid(String value) {
    rig.tool("{'url':'$url','headers':{'X-Note':'{{note}}'}}", "note");

    rig.assertNothingSent(rig.callWith("note", value), INVALID_ARGUMENTS, "note");
  }

  @Test
  void argumentCannotAddACookie() {
    rig.rack.secrets().put("jar", "sid=12345678; csrf=87654321");
    rig.tool("{'url':'$url','headers':{'Cookie':'{{secret:jar}}; lang={{lang}}'}}", "lang");

    assertThat(rig.sent("{'lang':'nb'}").header("Cookie"))
        .containsExactly("sid=12345678; csrf=87654321; lang=nb");
    rig.assertNothingSent(rig.call("{'lang':'nb;admin=1'}"), INVALID_ARGUMENTS, "lang");
  }

  @Test
  void absentArgumentDoesNotHideAMissingCallerAttribute() {
    rig.tool("{'url':'$url','headers':{'X-Scope':'{{v}}/{{caller:tenant}}'}}", "v");

    rig.assertNothingSent(rig.call(), FAILED, "tenant");
  }

  @Test
  void aSharedToolCanTellItsServerWhichTenantCalls() {
    rig.tool("{'url':'$url','headers':{'X-User':'{{caller:tenant}}/{{caller:id}}'}}");
    ToolView acme = rig.rack.tenant("acme").view();

    assertThat(userSentBy(acme.as(Caller.of("ann")))).isEqualTo("acme/ann");
    assertThat(userSentBy(acme.as(Caller.of("ann").inTenant("globex")))).isEqualTo("acme/ann");
    assertThat(userSentBy(acme.as(Caller.of("ann").with("tenant", "T-7")))).isEqualTo("T-7/ann");
  }

  private static String userSentBy(ToolView view) {
    JsonNode request = view.dryRun(view.list().get(0).name(), "{}").json().orElseThrow();
    return request.findPath("X-User").asText();
  }

  @Test
  void basicAuthIsEncodedAsUtf8() {
    rig.rack.secrets().put("pw", "sésame:open");
    rig.tool(
        "{'url':'$url','basicAuth':{'username':'{{user}}','password':'{{secret:pw}}'}}", "user");

    assertThat(rig.sent("{'user':'ann'}").header("Authorization"))
        .containsExactly("Basic YW5uOnPDqXNhbWU6b3Blbg==");
    assertThat(rig.sent("{}").header("Authorization")).isEmpty();
    rig.assertNothingSent(rig.call("{'user':'root:x'}"), INVALID_ARGUMENTS, "user");
  }

  @Test
  void basicAuthNeedsNoPassword() {
    rig.rack.secrets().put("key", "key-123456");
    rig.tool("{'url':'$url','basicAuth':{'username':'{{secret:key}}'}}");

    assertThat(rig.sent("{}").header("Authorization")).containsExactly("Basic a2V5LTEyMzQ1Njo=");
  }
}
