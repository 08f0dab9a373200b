package dev.toolrack.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.toolrack.Tool;
import dev.toolrack.ToolDescriptor;
import dev.toolrack.Toolrack;
import dev.toolrack.server.ApiKeys;
import java.io.InputStream;
import java.nio.file.Files;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Opens a dump of a store that 0.1.0 made. Never edit the dump. */
class UpgradeTest extends InProcess {
  private static final String MASTER_KEY = "AAECAwQFBgcICQoLDA0ODxAREhMUFRYXGBkaGxwdHh8=";
  private static final String DESK =
      "trk_desk_83d49108d5c717030f28b2288bcdf1c17401e6e1f41b37bf0307adc2fe511392";

  @BeforeEach
  void restore() throws Exception {
    Files.writeString(Files.createDirectories(home()).resolve("master.key"), MASTER_KEY);
    try (InputStream dump = UpgradeTest.class.getResourceAsStream("/format-1/sqlite.sql");
        Connection connection =
            DriverManager.getConnection("jdbc:sqlite:" + home().resolve("toolrack.db"));
        Statement statement = connection.createStatement()) {
      statement.executeUpdate(new String(dump.readAllBytes(), UTF_8));
    }
  }

  @Test
  void aDisabledToolStaysSoThroughARedeployAndAnImportKeepsItsFormatsUnchecked() throws Exception {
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
    try (Toolrack rack = rack()) {
      rack.toolsets().add("support", "shop_list");
      assertThat(ApiKeys.of(rack).verify(DESK).orElseThrow().allows("support")).isTrue();

      rack.toolsets().remove("support");
      rack.toolsets().add("support", "shop_list");
      assertThat(ApiKeys.of(rack).verify(DESK).orElseThrow().allows("support")).isFalse();
    }
  }
}
