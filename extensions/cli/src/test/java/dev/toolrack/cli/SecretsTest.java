package dev.toolrack.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.toolrack.jdbc.JdbcStore;
import dev.toolrack.jdbc.MasterKey;
import java.io.ByteArrayOutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SecretsTest extends InProcess {
  @AutoClose final Shop shop = new Shop();

  private void setUpTool(String value) throws Exception {
    pipe(value, "secrets", "set", "token").ok();
    add(shop.lookup("lookup", "")).ok();
  }

  private void assertTokenIsSent() {
    run("tools", "run", "lookup", "--args", "{\"id\":\"1\"}").ok();
    assertThat(shop.authorizations.poll()).isEqualTo("Bearer " + Shop.TOKEN);
  }

  @ParameterizedTest
  @ValueSource(strings = {"%s", "%s\n", "\uFEFF%s\r\n\r\n"})
  void valueIsTheSameHoweverItsFileWasSaved(String form) throws Exception {
    setUpTool(form.formatted(Shop.TOKEN));
    assertTokenIsSent();
    assertThat(Files.readString(home().resolve("toolrack.db"), ISO_8859_1))
        .doesNotContain(Shop.TOKEN);
  }

  @Test
  void unusableValueIsRefusedAndNeverRepeated() {
    assertThat(pipe("\n", "secrets", "set", "token").failed(1)).contains("blank");
    assertThat(pipe("x".repeat(65_537), "secrets", "set", "token").failed(1)).contains("64 KiB");
    assertThat(
            pipe("abc".getBytes(UTF_16LE), new ByteArrayOutputStream(), "secrets", "set", "token")
                .failed(1))
        .contains("UTF-8");
    assertThat(run("secrets", "set", "token", Shop.TOKEN).failed(2))
        .contains("prompt")
        .doesNotContain(Shop.TOKEN);
    assertThat(run("secrets", "set", "token=" + Shop.TOKEN).failed(2)).doesNotContain(Shop.TOKEN);
    terminal = new Terminal(true, false, true, 80, null);
    assertThat(run("secrets", "set", "token").failed(1)).contains("cannot hide");
    assertThat(names("secrets")).isEmpty();
  }

  @Test
  void newValueKeepsItsHosts() throws Exception {
    add(shop.lookup("lookup", "")).ok();
    pipe("first-value", "secrets", "set", "token", "--host", "a.example", "--host", "*.b.example")
        .ok();
    pipe("second-value", "secrets", "set", "token").ok();
    assertThat(run("secrets").ok()).endsWith("token  set     1      *.b.example, a.example\n");
    assertThat(run("tools", "run", "lookup", "--args", "{\"id\":\"1\"}").err())
        .startsWith("DENIED: ");
    run("secrets", "remove", "token").ok();
    assertThat(run("secrets").ok()).endsWith("token  not set  1      -\n");
    assertThat(run("secrets", "remove", "token").failed(1))
        .isEqualTo("there is no secret \"token\".");
  }

  @Test
  void missingKeyFileIsNotReplaced() throws Exception {
    setUpTool(Shop.TOKEN);
    Path saved = Files.move(home().resolve("master.key"), folder.resolve("saved"));
    assertThat(run("tools").failed(1)).contains("master.key is missing");
    assertThat(home().resolve("master.key")).doesNotExist();
    environment.put("TOOLRACK_MASTER_KEY", Files.readString(saved));
    assertTokenIsSent();
  }

  @Test
  void rotationReplacesTheKeyFile() throws Exception {
    setUpTool(Shop.TOKEN);
    String old = Files.readString(home().resolve("master.key"));
    assertThat(run("secrets", "rotate-key").err()).doesNotContain("standard input");
    assertThat(pipe(old, "secrets", "rotate-key").err()).contains("standard input was not used");
    assertTokenIsSent();
    environment.put("TOOLRACK_MASTER_KEY", old);
    assertThat(run("tools").failed(1)).contains("not this store's");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void rotationThatWasCutShortLosesNothing(boolean committed) throws Exception {
    setUpTool(Shop.TOKEN);
    MasterKey next = MasterKey.generate();
    Files.writeString(home().resolve("master.key.new"), next.toText());
    if (committed) {
      try (JdbcStore store =
          JdbcStore.open(
              home().resolve("toolrack.db"),
              MasterKey.parse(Files.readString(home().resolve("master.key"))))) {
        store.rotateKey(next);
      }
    }
    assertTokenIsSent();
    run("secrets", "rotate-key").ok();
    assertThat(home().resolve("master.key.new")).doesNotExist();
    assertTokenIsSent();
  }

  @Test
  void databaseUrlNeedsAKeyWhichIsRotatedFromStandardInput() throws Exception {
    environment.put("TOOLRACK_DB", "jdbc:sqlite:" + folder.resolve("other.db"));
    assertThat(run("tools").failed(1)).startsWith("TOOLRACK_DB needs TOOLRACK_MASTER_KEY.");
    environment.put("TOOLRACK_MASTER_KEY", "hunter2");
    assertThat(run("tools").failed(1))
        .startsWith("TOOLRACK_MASTER_KEY is not a master key")
        .doesNotContain("hunter2");
    environment.put("TOOLRACK_MASTER_KEY", MasterKey.generate().toText());
    setUpTool(Shop.TOKEN);

    assertThat(run("secrets", "rotate-key").failed(1)).contains("the new key");
    String next = MasterKey.generate().toText();
    pipe(next + "\n", "secrets", "rotate-key").ok();
    environment.put("TOOLRACK_MASTER_KEY", next);
    assertTokenIsSent();
    assertThat(home()).doesNotExist();
  }

  @Test
  void homeMayStartWithATildeAndMustBeAFolder() throws Exception {
    environment.put("TOOLRACK_HOME", "~/a/b");
    run("tools").ok();
    assertThat(folder.resolve("a/b/toolrack.db")).exists();
    environment.put("TOOLRACK_HOME", file("plain", ""));
    assertThat(run("tools").failed(1)).contains("TOOLRACK_HOME", "folder");
  }
}
