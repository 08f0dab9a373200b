package dev.toolrack.oauth;

import static org.assertj.core.api.Assertions.assertThat;

import dev.toolrack.AllowedHosts;
import dev.toolrack.Caller;
import dev.toolrack.ToolView;
import dev.toolrack.Toolrack;
import dev.toolrack.http.HttpTarget;
import java.net.URI;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class OAuthManualTest {
  @Test
  void bothGrantsWork() throws Exception {
    HttpTarget http = HttpTarget.create();
    OAuth oauth = OAuth.create(http);
    Toolrack rack = Toolrack.builder().target(http).secretType(oauth).build();
    try (rack;
        RealProvider provider = new RealProvider()) {
      rack.connectors().register(provider.api());
      URI tokenUrl = URI.create(provider.url + "/token");
      URI authorizeUrl = URI.create(provider.url + "/auth");
      URI callbackUrl = RealProvider.CALLBACK;
      String clientSecret = RealProvider.CLIENT_SECRET;
      AllowedHosts apiHosts = RealProvider.HOSTS;
      OAuthClient client =
          OAuthClient.of(tokenUrl, "rack").withSecret(clientSecret).withScopes("orders");
      rack.secrets().put("crm", client.toSecret(apiHosts));
      assertThat(rack.view().call("crm_me", "{}").text()).contains("rack");

      OAuthClient forUsers =
          client.withAuthorizeUrl(authorizeUrl).withScopes("openid", "offline_access", "orders");
      rack.secrets().put("crm", forUsers.toSecret(apiHosts));
      oauth.callbackAt(callbackUrl);
      ToolView view = rack.view().as(Caller.of("ann"));
      String link = view.call("crm_me", "{}").metadata().path("signInUrl").asText();
      String query = provider.browse(link, "ann");
      String loggedInUser = "ann";
      oauth.finish(query, Caller.of(loggedInUser));
      assertThat(view.call("crm_me", "{}").text()).contains("ann");
    }
  }
}
