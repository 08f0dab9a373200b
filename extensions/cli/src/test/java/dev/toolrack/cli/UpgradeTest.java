package dev.toolrack.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.toolrack.Tool;
import dev.toolrack.ToolDescriptor;
import dev.toolrack.Toolrack;
import dev.toolrack.server.ApiKeys;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Opens dumps of stores that each release made. Never edit one. */
class UpgradeTest extends InProcess {
  private static final String MASTER_KEY = "AAECAwQFBgcICQoLDA0ODxAREhMUFRYXGBkaGxwdHh8=";
  private static final String DESK =
      "trk_desk_83d49108d5c717030f28b2288bcdf1c17401e6e1f41b37bf0307adc2fe511392";

  private void restore(int format) throws Exception {
    Files.writeString(Files.createDirectories(home()).resolve("master.key"), MASTER_KEY);
    try (InputStream dump =
            UpgradeTest.class.getResourceAsStream("/format-" + format + "/sqlite.sql");
        Connection connection =
            DriverManager.getConnection("jdbc:sqlite:" + home().resolve("toolrack.db"));
        Statement statement = connection.createStatement()) {
      statement.executeUpdate(new String(dump.readAllBytes(), UTF_8));
    }
  }

  @Test
  void aDisabledToolStaysSoThroughARedeployAndAnImportKeepsItsFormatsUnchecked() throws Exception {
    restore(1);
    try (Toolrack rack = rack()) {
      Tool purge = rack.tools().get("shop_purge").orElseThrow();
      rack.tools().putAll(List.of(purge.toBuilder().enabled(true).build()));

      assertThat(rack.view("support").list())
          .extracting(ToolDescriptor::name)
          .containsExactly("shop_list");
      assertThat(rack.tools().get("shop_list").orElseThrow().checksFormats()).isFalse();
      assertThat(rack.warnings()).isEmpty();
    }
  }

  @Test
  void anApiKeyOpensItsToolsetUntilThatIsDeleted() throws Exception {
    restore(1);
    try (Toolrack rack = rack()) {
      rack.toolsets().add("support", "shop_list");
      assertThat(ApiKeys.of(rack).verify(DESK).orElseThrow().allows("support")).isTrue();

      rack.toolsets().remove("support");
      rack.toolsets().add("support", "shop_list");
      assertThat(ApiKeys.of(rack).verify(DESK).orElseThrow().allows("support")).isFalse();
    }
  }

  @Test
  void aRackFileStillOwnsWhatItMadeAndDoesNotAskItsMcpServerAgain() throws Exception {
    restore(2);
    Path file = Path.of(UpgradeTest.class.getResource("/format-2/rack.yaml").toURI());
    environment.put("NOTES", folder.resolve("absent").toString());
    assertThat(run("apply", "--file", file.toString(), "--json").json().get("changes")).isEmpty();
    assertThat(names("tools")).containsExactly("lookup_order", "shop_list");

    run("apply", "--file", file("empty.yaml", "id: shop"), "--prune").ok();
    assertThat(names("tools")).isEmpty();
  }

  @Test
  void apiKeysOfTheRackAndOfATenantAndAnOAuthClientAreKept() throws Exception {
    restore(2);
    assertThat(run("secrets", "--json").json().at("/0/oauth"))
        .hasToString(
            "{\"tokenUrl\":\"https://login.example/token\",\"clientId\":\"rack\",\"scopes\":[\"read\"]}");
    String desk = "trk_desk_60775116f49cfd692dc97bbb18ca3c66f23e398c888f903758c9e8084795b73a";
    String own = "trk_acme~own_ae47f53a8d745290045a3b63520d042062be25cf0d18fc3d1d0c924bde8f9cab";
    try (Toolrack rack = rack()) {
      assertThat(ApiKeys.of(rack).verify(desk).orElseThrow().allows("support")).isTrue();
      assertThat(ApiKeys.of(rack.tenant("acme")).verify(own).orElseThrow().isAdmin()).isTrue();
    }
  }
}
