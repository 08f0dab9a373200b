package dev.toolrack.oauth;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.toolrack.AllowedHosts;
import dev.toolrack.DefinitionException;
import dev.toolrack.Toolrack;
import dev.toolrack.http.HttpTarget;
import dev.toolrack.json.Json;
import java.net.URI;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OAuthClientTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '^',
      textBlock =
          """
      {'tokenUrl':'http://id.example/token','clientId':'a'}                               | must be an https URL
      {'tokenUrl':'http://127.0.0.1.example/token','clientId':'a'}                        | must be an https URL
      {'tokenUrl':'https://a:b@id.example/token','clientId':'a'}                          | no user name
      {'tokenUrl':'https://id.example/token'}                                             | clientId
      {'tokenUrl':'https://id.example/token','clientId':'a','scope':'b'}                  | Did you mean
      {'tokenUrl':'https://id.example/token','clientId':'a','scopes':'b'}                 | wrong type
      {'tokenUrl':'https://id.example/token','clientId':'a','authorizeUrl':'javascript:a'} | authorizeUrl
      {'tokenUrl':'https://id.example/token','clientId':'a','parameters':{'state':'a'}}   | set by Toolrack
      """)
  void wrongSettingsAreRefused(String json, String why) {
    assertThatThrownBy(() -> OAuthClient.fromJson(Json.parse(json.replace('\'', '"'))))
        .isInstanceOf(DefinitionException.class)
        .hasMessageContaining(why);
  }

  @Test
  void aRackShowsTheSettingsWithoutTheSecretAndWantsHostsAndTheType() {
    OAuthClient client =
        OAuthClient.of(URI.create("https://id.example/token"), "rack").withSecret("hidden");
    try (Toolrack rack = Toolrack.builder().secretType(OAuth.create(HttpTarget.create())).build();
        Toolrack bare = Toolrack.builder().build()) {
      rack.secrets().put("crm", client.toSecret(AllowedHosts.of("crm.example")));

      assertThat(rack.secrets().settings("crm").orElseThrow().toString())
          .contains("id.example")
          .doesNotContain("hidden");
      assertThatThrownBy(() -> rack.secrets().put("crm", client.toSecret(AllowedHosts.any())))
          .hasMessageContaining("needs the hosts");
      assertThatThrownBy(
              () -> bare.secrets().put("crm", client.toSecret(AllowedHosts.of("crm.example"))))
          .hasMessageContaining("not installed");
    }
  }
}
