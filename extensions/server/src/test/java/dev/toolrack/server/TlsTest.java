package dev.toolrack.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class TlsTest extends ServerFixture {
  private static final char[] PASSWORD = "password".toCharArray();

  @TempDir private static Path folder;
  private static KeyStore store;

  @BeforeAll
  static void makeKeys() throws Exception {
    Path file = folder.resolve("keys.p12");
    for (String alias : List.of("ec", "ec-old", "rsa")) {
      List<String> command = new ArrayList<>();
      command.add(Path.of(System.getProperty("java.home"), "bin", "keytool").toString());
      command.addAll(
          List.of(
              "-genkeypair -dname CN=test -ext SAN=ip:127.0.0.1 -storepass password".split(" ")));
      command.addAll(
          List.of("-keyalg", alias.split("-")[0], "-alias", alias, "-keystore", file.toString()));
      assertThat(new ProcessBuilder(command).start().waitFor()).isZero();
    }
    store = KeyStore.getInstance(file.toFile(), PASSWORD);
  }

  private static String certificate(String alias) throws Exception {
    return pem("CERTIFICATE", store.getCertificate(alias).getEncoded());
  }

  private static String key(String alias) throws Exception {
    return pem("PRIVATE KEY", store.getKey(alias, PASSWORD).getEncoded());
  }

  private static String pem(String type, byte[] der) {
    String lines = Base64.getMimeEncoder(64, new byte[] {'\n'}).encodeToString(der);
    return "-----BEGIN " + type + "-----\n" + lines + "\n-----END " + type + "-----\n";
  }

  private static Path save(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text);
  }

  @Test
  void plainPemFilesAreServed() throws Exception {
    builder.tls(save("chain.pem", certificate("rsa")), save("key.pem", key("rsa")));
    assertServesTls();
  }

  @Test
  void aByteOrderMarkAndCrLfChangeNothing() throws Exception {
    builder.tls(
        save("chain.pem", "\uFEFF" + certificate("ec").replace("\n", "\r\n")),
        save("key.pem", "\uFEFF" + key("ec").replace("\n", "\r\n")));
    assertServesTls();
  }

  @Test
  void oneFileMayHoldBothWithNotesBetween() throws Exception {
    Path both =
        save(
            "both.pem",
            "Bag Attributes\n" + key("ec") + "subject=CN = test\n" + certificate("ec").strip());
    builder.tls(both, both);
    assertServesTls();
  }

  @Test
  void theKeyOfAnotherCertificateIsRefusedAtTheStart() throws Exception {
    builder.tls(save("chain.pem", certificate("ec")), save("key.pem", key("ec-old")));
    assertThatThrownBy(builder::start)
        .isInstanceOf(UncheckedIOException.class)
        .hasMessageContaining("key.pem is not the key of the first certificate");
  }

  @Test
  void aKeyThatCannotBeReadIsNamedAndNotQuoted() throws Exception {
    Path chain = save("chain.pem", certificate("ec"));
    String key = key("ec");
    for (Path wrong :
        List.of(
            chain,
            save("empty.pem", ""),
            save("cut.pem", key.substring(0, 70)),
            save("rsa.pem", key("rsa")),
            save("encrypted.pem", key.replace("PRIVATE", "ENCRYPTED PRIVATE")),
            Files.writeString(folder.resolve("wide.pem"), key, StandardCharsets.UTF_16))) {
      assertThatThrownBy(builder.tls(chain, wrong)::start)
          .isInstanceOf(UncheckedIOException.class)
          .hasMessageContaining(wrong + " their unencrypted RSA or EC key, as PEM")
          .hasMessageNotContaining(key.substring(30, 60));
    }
  }

  private void assertServesTls() throws Exception {
    TrustManagerFactory trust = TrustManagerFactory.getInstance("PKIX");
    trust.init(store);
    SSLContext tls = SSLContext.getInstance("TLS");
    tls.init(null, trust.getTrustManagers(), null);
    assertThat(at("/").getScheme()).isEqualTo("https");
    HttpRequest ping =
        HttpRequest.newBuilder(at("/mcp"))
            .header("X-API-Key", admin)
            .header("Content-Type", "application/json")
            .POST(
                HttpRequest.BodyPublishers.ofString(
                    "{\"jsonrpc\":\"2.0\",\"id\":1,\"method\":\"ping\"}"))
            .build();
    assertThat(
            HttpClient.newBuilder()
                .sslContext(tls)
                .build()
                .send(ping, HttpResponse.BodyHandlers.ofString())
                .body())
        .endsWith("\"result\":{}}");
  }
}
