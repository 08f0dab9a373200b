package dev.toolrack.jdbc;

import static dev.toolrack.jdbc.Racks.echo;
import static dev.toolrack.jdbc.Racks.eventually;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.toolrack.AllowedHosts;
import dev.toolrack.StoreException;
import dev.toolrack.Tool;
import dev.toolrack.ToolResult;
import dev.toolrack.Toolrack;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class EncryptionTest {
  private static final String VALUE = "sk-live-4f9c2b7e81d6";
  private static final MasterKey NEXT = MasterKey.generate();

  @TempDir Path folder;

  private Place withSecrets(SqlDialect dialect) {
    Place place = Place.empty(dialect, folder);
    try (Toolrack rack = Racks.on(place.open())) {
      rack.secrets().put("a", VALUE, AllowedHosts.of("shop.example"));
      rack.secrets().put("b", VALUE, AllowedHosts.of("shop.example"));
    }
    return place;
  }

  @OnBoth
  void neitherASecretNorTheKeyIsInTheFilesOrADump(SqlDialect dialect) throws Exception {
    Place place = withSecrets(dialect);
    JdbcStore store = place.open();
    try (Toolrack rack = Toolrack.builder().store(store).logPayloads(true).build()) {
      rack.tools().register(Tool.builder("leak").build(), c -> ToolResult.text("said " + VALUE));
      rack.view().call("leak", Map.of("token", VALUE));
      rack.executions().list();
      store.rotateKey(NEXT);
      rack.records("notes").put("plain", "a-plain-marker");

      List<String> forbidden = new ArrayList<>(List.of(VALUE));
      for (MasterKey key : List.of(Place.KEY, NEXT)) {
        forbidden.add(key.toText());
        forbidden.add(new String(Base64.getDecoder().decode(key.toText()), ISO_8859_1));
      }
      List<String> expected = List.of("a-plain-marker", "said ");
      List<String> sought = Stream.concat(forbidden.stream(), expected.stream()).toList();
      Path files = dialect == SqlDialect.SQLITE ? folder : Cluster.get().files();
      assertThat(foundIn(files, sought)).containsExactlyInAnyOrderElementsOf(expected);
      String dump =
          dialect == SqlDialect.SQLITE
              ? place
                  .column(
                      "SELECT value FROM toolrack_entries UNION SELECT result FROM toolrack_log")
                  .toString()
              : Cluster.get().dump(place.url());
      assertThat(dump).contains(expected).doesNotContain(forbidden);
    }
  }

  private static Set<String> foundIn(Path folder, List<String> sought) throws IOException {
    Set<String> found = new HashSet<>();
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        String bytes = Files.readString(file, ISO_8859_1);
        sought.stream().filter(bytes::contains).forEach(found::add);
      }
    }
    return found;
  }

  @Test
  void aSecretIsStoredAsTheManualSays() throws Exception {
    Place place = withSecrets(SqlDialect.SQLITE);
    byte[] a = Base64.getDecoder().decode(stored(place, "a"));
    Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
    cipher.init(
        Cipher.DECRYPT_MODE,
        new SecretKeySpec(Base64.getDecoder().decode(Place.KEY.toText()), "AES"),
        new GCMParameterSpec(128, Arrays.copyOf(a, 12)));
    cipher.updateAAD("toolrack secret a".getBytes(UTF_8));

    assertThat(new String(cipher.doFinal(a, 12, a.length - 12), UTF_8))
        .isEqualTo("{\"value\":\"" + VALUE + "\",\"hosts\":[\"shop.example\"]}");
    assertThat(stored(place, "b")).doesNotStartWith(stored(place, "a").substring(0, 16));
  }

  @OnBoth
  void anAlteredSecretIsDetectedAndCanBeDeleted(SqlDialect dialect) {
    Place place = withSecrets(dialect);
    String sealed = stored(place, "a");
    List<String> forgeries =
        new ArrayList<>(
            List.of(stored(place, "b"), sealed.substring(0, 40), "", "{\"value\":\"mine\"}"));
    byte[] bytes = Base64.getDecoder().decode(sealed);
    // In the nonce, the value, the hosts and the tag.
    for (int at : List.of(0, 25, bytes.length - 22, bytes.length - 1)) {
      byte[] flipped = bytes.clone();
      flipped[at] ^= 1;
      forgeries.add(Base64.getEncoder().encodeToString(flipped));
    }

    for (String forgery : forgeries) {
      place.execute("UPDATE toolrack_entries SET value = '" + forgery + "' WHERE name = 'a'");
      assertThatThrownBy(() -> Racks.on(place.open()))
          .isInstanceOf(StoreException.class)
          .hasMessageContaining("secret \"a\" has been altered");
    }
    place.execute("DELETE FROM toolrack_entries WHERE kind = 'secret' AND name = 'a'");
    try (Toolrack rack = Racks.on(place.open())) {
      assertThat(rack.secrets().names()).containsExactly("b");
    }
  }

  @OnBoth
  void aWrongKeyFailsAtOpeningEvenWithoutSecrets(SqlDialect dialect) {
    Place place = Place.empty(dialect, folder);
    place.open().close();

    assertThatThrownBy(() -> JdbcStore.open(place.url(), NEXT))
        .isInstanceOf(StoreException.class)
        .hasMessageContaining("the master key is not this store's");
  }

  @OnBoth
  void afterRotationOnlyTheNewKeyOpensTheStore(SqlDialect dialect) {
    Place place = withSecrets(dialect);
    JdbcStore store = place.open();
    try (Toolrack rack = Racks.on(store)) {
      rack.secrets().remove("b");
      store.rotateKey(NEXT);
      rack.secrets().put("c", "set afterwards");
    }

    assertThatThrownBy(place::open).hasMessageContaining("rotated");
    try (Toolrack rack = Racks.on(JdbcStore.open(place.url(), NEXT))) {
      assertThat(rack.secrets().names()).containsExactly("a", "c");
      assertThat(Racks.secret(rack, "a")).isEqualTo(VALUE);
      assertThat(Racks.secret(rack, "c")).isEqualTo("set afterwards");
    }
  }

  @OnBoth
  void aRotationThatFailsAtItsLastStepChangesNothing(SqlDialect dialect) {
    Place place = withSecrets(dialect);
    place.refuse("UPDATE", "toolrack_head", "NEW.key_check <> OLD.key_check");
    try (JdbcStore store = place.open()) {
      assertThatThrownBy(() -> store.rotateKey(NEXT))
          .hasMessageContainingAll("cannot rotate the master key", "refused by a trigger");
    }

    try (Toolrack rack = Racks.on(place.open())) {
      assertThat(Racks.secret(rack, "a")).isEqualTo(VALUE);
    }
  }

  @OnBoth
  void aNodeWithBothKeysFollowsARotationAndOneWithoutKeepsServing(SqlDialect dialect) {
    Place place = withSecrets(dialect);
    JdbcStore store = place.open();
    try (Toolrack rotating = Racks.on(store);
        Toolrack ready = Racks.on(JdbcStore.builder(NEXT).otherKey(Place.KEY).open(place.url()));
        Toolrack unready = Racks.on(place.open())) {
      ready.secrets().put("early", "under the old key");
      assertThat(unready.secrets().remove("b")).isTrue();
      store.rotateKey(NEXT);

      assertThatThrownBy(() -> unready.secrets().put("c", "under the old key"))
          .hasMessageContaining("the master key is not this store's");
      rotating.tools().register(echo("t", "secret:c"));
      eventually(() -> assertThat(Racks.names(unready.view())).containsExactly("t"));
      rotating.secrets().put("c", "evil");
      eventually(() -> assertThat(ready.view().call("t", "{}").text()).isEqualTo("live"));

      rotating.secrets().put("a", "replaced, as the old one leaked", AllowedHosts.any());
      rotating.tools().remove("t");
      eventually(() -> assertThat(unready.view().list()).isEmpty());
      assertThat(unready.secrets().names()).containsExactly("early");
    }
  }

  @Test
  void aKeyIsReadAsPeopleSaveItAndIsNeverPrinted() {
    String text = NEXT.toText();
    for (String saved : List.of(text, text + "\n", "\uFEFF" + text + "\r\n", " " + text + " ")) {
      assertThat(MasterKey.parse(saved)).isEqualTo(NEXT).isNotEqualTo(MasterKey.generate());
    }
    for (String wrong :
        List.of("my passphrase", text.substring(4), "ab".repeat(32), "!" + text.substring(1))) {
      assertThatThrownBy(() -> MasterKey.parse(wrong))
          .isInstanceOf(IllegalArgumentException.class)
          .hasMessageContaining("32 bytes in Base64")
          .hasMessageNotContaining(wrong);
    }
    assertThat(NEXT.toString()).doesNotContain(text);
  }

  private static String stored(Place place, String name) {
    return place.column("SELECT value FROM toolrack_entries WHERE name = '" + name + "'").get(0);
  }
}
