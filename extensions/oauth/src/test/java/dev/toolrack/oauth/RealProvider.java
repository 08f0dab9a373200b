package dev.toolrack.oauth;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.toolrack.AllowedHosts;
import dev.toolrack.Connector;
import dev.toolrack.json.Json;
import dev.toolrack.json.Nodes;
import dev.toolrack.openapi.OpenApiImporter;
import java.io.IOException;
import java.io.InputStream;
import java.net.CookieManager;
import java.net.HttpCookie;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** npm's oidc-provider, in a process of its own. */
public final class RealProvider implements AutoCloseable {
  public static final String CLIENT_SECRET = "Zq8v+N2xw/Lk4T:9bRc7 Hm3Yd";
  static final URI CALLBACK = URI.create("http://127.0.0.1/callback");
  public static final AllowedHosts HOSTS = AllowedHosts.of("127.0.0.1");

  private static final Path FOLDER = Path.of("..", "oauth", "src", "test", "node");

  public final String url;
  private final Process process;

  public RealProvider() throws IOException {
    assumeTrue(
        Files.isDirectory(FOLDER.resolve("node_modules")) || "true".equals(System.getenv("CI")),
        "needs Node 22, and npm install in extensions/oauth/src/test/node");
    process =
        new ProcessBuilder("node", FOLDER.resolve("provider.mjs").toString())
            .redirectError(ProcessBuilder.Redirect.DISCARD)
            .start();
    url =
        process
            .inputReader(UTF_8)
            .lines()
            .filter(line -> line.startsWith("listening "))
            .findFirst()
            .orElseThrow()
            .substring("listening ".length());
  }

  public OAuthClient service() {
    return OAuthClient.of(URI.create(url + "/token"), "rack")
        .withSecret(CLIENT_SECRET)
        .withScopes("orders");
  }

  public OAuthClient perUser() {
    return service()
        .withScopes("openid offline_access", "orders")
        .withAuthorizeUrl(URI.create(url + "/auth?ui_locales=en"))
        .withIssuer(url);
  }

  /** Returns the tool {@code crm_me}, which sends the secret {@code crm}. */
  public Connector api() {
    return OpenApiImporter.named("Crm")
        .secret("login", "crm")
        .readText(
            """
        {"openapi":"3.1.0","servers":[{"url":"%s/api"}],"security":[{"login":[]}],"paths":{"/me":{"post":{"operationId":"me"}}},
         "components":{"securitySchemes":{"login":{"type":"oauth2","flows":{}}}}}
        """
                .formatted(url))
        .connector();
  }

  /**
   * Follows a link as a user's browser does, and returns the query that it would bring to the
   * callback.
   */
  public String browse(String link, String user) throws Exception {
    return follow(link, user).getRawQuery();
  }

  /** Returns where the provider sends that browser in the end. */
  public URI follow(String link, String user) throws Exception {
    CookieManager cookies = new CookieManager();
    HttpCookie who = new HttpCookie("user", user);
    who.setPath("/");
    who.setVersion(0);
    cookies.getCookieStore().add(URI.create(url), who);
    HttpClient browser = HttpClient.newBuilder().cookieHandler(cookies).build();
    URI at = URI.create(link);
    for (int hops = 0; hops < 6 && at.toString().startsWith(url + "/"); hops++) {
      HttpResponse<String> page =
          browser.send(HttpRequest.newBuilder(at).build(), HttpResponse.BodyHandlers.ofString());
      at =
          at.resolve(
              page.headers()
                  .firstValue("Location")
                  .orElseThrow(() -> new AssertionError(page.body())));
    }
    return at;
  }

  JsonNode get(String path) throws IOException {
    try (InputStream answer = URI.create(url + "/test/" + path).toURL().openStream()) {
      return Json.parse(answer.readAllBytes());
    }
  }

  void set(String name, Object value) throws IOException {
    get("set?settings=" + URLEncoder.encode(Json.write(Map.of(name, value)), UTF_8));
  }

  public List<String> seen(String what) throws IOException {
    return Nodes.values(get("seen").path(what)).map(JsonNode::asText).toList();
  }

  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }
}
