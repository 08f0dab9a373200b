package dev.toolrack.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.toolrack.oauth.RealProvider;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class OAuthCommandsTest extends InProcess {
  private String addApi(String server, String flows) throws IOException {
    String document =
        """
        {"openapi":"3.1.0","servers":[{"url":"%s/api"}],"security":[{"login":["orders"]}],
         "paths":{"/me":{"post":{"operationId":"me"}},"/all":{"delete":{"operationId":"wipe","security":[{"login":["admin"]}]}}},
         "components":{"securitySchemes":{"login":{"type":"oauth2","flows":%s}}}}
        """
            .formatted(server, flows);
    return run(
            "tools",
            "add-api",
            "--spec",
            file("crm.json", document),
            "--name",
            "Crm",
            "--method",
            "POST")
        .ok();
  }

  /** Returns the words of the command that an import has printed. */
  private static String[] printed(String output, String more) {
    String line =
        output.lines().filter(one -> one.contains("secrets set")).findFirst().orElseThrow();
    return (line.replaceAll("^ *toolrack | *#.*", "").replace("YOUR_CLIENT_ID", "rack") + more)
        .split(" ");
  }

  @Test
  void anImportPrintsEachFlowWithTheScopesInUseAndNothingThatAShellActsOn() throws IOException {
    assertThat(
            addApi(
                "https://crm.example",
                """
        {"clientCredentials":{"tokenUrl":"/token?a=$(id)&b='"},"implicit":{"authorizationUrl":"/old"},
         "authorizationCode":{"tokenUrl":"https://id.example/token","authorizationUrl":"https://id.example/auth"}}"""))
        .contains(
            "toolrack secrets set crm_login '--oauth-token-url=https://crm.example/token?a=$(id)&b='\\''' --client-id YOUR_CLIENT_ID --scope orders --host crm.example  #",
            "toolrack secrets set crm_login --oauth-token-url https://id.example/token --oauth-authorize-url https://id.example/auth --client-id YOUR_CLIENT_ID --scope orders --host crm.example  #")
        .doesNotContain("admin", "/old");
  }

  @Test
  void aSwaggerDocumentsFlowIsReadToo() throws IOException {
    String document =
        """
        {"swagger":"2.0","host":"crm.example","schemes":["https"],"paths":{"/me":{"get":{"security":[{"login":["read"]}]}}},
         "securityDefinitions":{"login":{"type":"oauth2","flow":"application","tokenUrl":"https://id.example/token"}}}""";
    assertThat(
            run("tools", "add-api", "--spec", file("crm.json", document), "--name", "Crm", "--json")
                .json()
                .at("/oauthFlows/0")
                .toString())
        .contains("https://id.example/token", "[\"read\"]", "[\"crm.example\"]");
  }

  @Test
  void halfAClientOrHalfAnIssuerIsWrongUsage() {
    assertThat(run("secrets", "set", "crm", "--scope", "a").failed(2))
        .contains("--oauth-token-url");
    assertThat(
            run(
                    "secrets",
                    "set",
                    "crm",
                    "--oauth-token-url",
                    "https://id.example",
                    "--client-id",
                    "a")
                .failed(2))
        .contains("--host");
    assertThat(run("serve", "--issuer", "https://id.example").failed(2)).contains("--audience");
    assertThat(
            run("serve", "--port", "0", "--issuer", "http://id.example", "--audience", "a")
                .failed(1))
        .contains("https");
    assertThat(
            run("serve", "--port", "0", "--tls-cert", folder.resolve("absent.pem").toString())
                .failed(1))
        .contains("absent.pem")
        .doesNotContain("--port");
  }

  @Test
  @Tag("slow")
  void thePrintedCommandWorksAndANewValueIsTheClientsSecret() throws Exception {
    try (RealProvider provider = new RealProvider()) {
      pipe(
              "an-old-client-secret",
              printed(
                  addApi(provider.url, "{\"clientCredentials\":{\"tokenUrl\":\"/token\"}}"), ""))
          .ok();
      assertThat(run("tools", "run", "crm_me").err()).contains("invalid_client");
      pipe(RealProvider.CLIENT_SECRET, "secrets", "set", "crm_login").ok();
      assertThat(run("tools", "run", "crm_me").json().path("user").asText()).isEqualTo("rack");
      run("secrets", "rotate-key").ok();
      assertThat(run("tools", "run", "crm_me").ok()).doesNotContain(provider.seen("tokens"));
      assertThat(provider.seen("grants")).hasSize(1);
      assertThat(run("secrets", "--json").ok())
          .contains("tokenUrl")
          .doesNotContain(RealProvider.CLIENT_SECRET);
    }
  }

  @Test
  @Tag("slow")
  void connectSignsTheUserInForCommandsAndForStdio() throws Exception {
    try (RealProvider provider = new RealProvider()) {
      String flows =
          "{\"authorizationCode\":{\"tokenUrl\":\"/token\",\"authorizationUrl\":\"/auth\"}}";
      pipe(RealProvider.CLIENT_SECRET, printed(addApi(provider.url, flows), " --scope openid"))
          .ok();
      assertThat(run("tools", "run", "crm_me").err())
          .contains("PENDING", "toolrack secrets connect crm_login");

      CompletableFuture<String> link = new CompletableFuture<>();
      OutputStream hints =
          new ByteArrayOutputStream() {
            @Override
            public void flush() {
              toString(UTF_8)
                  .lines()
                  .filter(line -> line.startsWith(provider.url))
                  .forEach(link::complete);
            }
          };
      Shell shell =
          new Shell(
              environment,
              InputStream.nullInputStream(),
              OutputStream.nullOutputStream(),
              new PrintStream(hints, true, UTF_8),
              terminal);
      CompletableFuture<Integer> status =
          CompletableFuture.supplyAsync(
              () -> Invocation.run(shell, "secrets", "connect", "crm_login", "--port", "0"),
              task -> new Thread(task).start());
      try (InputStream page =
          provider.follow(link.get(1, TimeUnit.MINUTES), "ann").toURL().openStream()) {
        assertThat(page).asString(UTF_8).contains("signed in to crm_login");
      }
      assertThat(status.get(1, TimeUnit.MINUTES)).isZero();

      assertThat(run("tools", "run", "crm_me").json().path("user").asText()).isEqualTo("ann");
      String call =
          """
          {"jsonrpc":"2.0","id":0,"method":"initialize","params":{"protocolVersion":"2025-06-18","capabilities":{},"clientInfo":{"name":"a","version":"1"}}}
          {"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"crm_me"}}
          """;
      assertThat(pipe(call, "serve", "--stdio").ok()).contains("\\\"ann\\\"");
      assertThat(run("secrets", "sign-ins").ok()).contains("crm_login", "cli:");
      run("secrets", "disconnect", "crm_login").ok();
      assertThat(pipe(call, "serve", "--stdio").ok())
          .contains("must sign in", provider.url + "/auth");
    }
  }
}
