package dev.toolrack.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.toolrack.jdbc.JdbcStore;
import dev.toolrack.jdbc.MasterKey;
import java.nio.file.Path;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Where the environment says that state lives, and with which key. */
final class Home {
  private static final String KEY = "TOOLRACK_MASTER_KEY";

  private final Shell shell;
  private final @Nullable String url;
  private final Path database;
  private final KeyFile keyFile;

  Home(Shell shell) {
    this.shell = shell;
    this.url = shell.variable("TOOLRACK_DB").orElse(null);
    // Java's user.home ignores HOME, and a desktop client's settings pass through no shell.
    String user = shell.variable("HOME").orElse(System.getProperty("user.home"));
    String named = shell.variable("TOOLRACK_HOME").orElse("~/.toolrack");
    Path folder =
        (named.startsWith("~/") ? Path.of(user, named.substring(2)) : Path.of(named))
            .toAbsolutePath();
    this.database = folder.resolve("toolrack.db");
    this.keyFile = new KeyFile(folder);
  }

  /** Returns whether the key is kept in the home folder, and not given by the environment. */
  boolean usesKeyFile() {
    return url == null && shell.variable(KEY).isEmpty();
  }

  /**
   * Returns the folder of the commands that this store's MCP servers may run. A password may
   * change.
   */
  Path commands() {
    return database.resolveSibling(
        url == null
            ? "commands"
            : "commands-"
                + UUID.nameUUIDFromBytes(url.replaceAll("password=[^&]*", "").getBytes(UTF_8)));
  }

  /** Opens the store, which prunes its log only if it is given a size. */
  JdbcStore open(@Nullable Long maxLogRecords) {
    JdbcStore.Builder store =
        usesKeyFile() ? keyFile.storeFor(database) : JdbcStore.builder(givenKey());
    if (maxLogRecords != null) {
      store.maxLogRecords(maxLogRecords);
    }
    return connect(store);
  }

  private JdbcStore connect(JdbcStore.Builder store) {
    return url == null ? store.open(database) : store.open(url);
  }

  /** Replaces the key in the home folder with a random one, and returns its file. */
  Path rotateKeyFile() {
    keyFile.rotate(database);
    return keyFile.path();
  }

  /** Replaces the environment's key with one that the user has saved, and gives now. */
  void rotateGivenKey() {
    MasterKey oldKey = givenKey();
    MasterKey newKey =
        KeyFile.parse(Input.secret(shell, "New master key"), "the new key on standard input");
    if (newKey.equals(oldKey)) {
      throw new CommandException(
          "the new key is the same as " + KEY + ". Make another with 'openssl rand -base64 32'.");
    }
    try (JdbcStore store = connect(JdbcStore.builder(oldKey).otherKey(newKey))) {
      store.rotateKey(newKey);
    }
  }

  private MasterKey givenKey() {
    String text =
        shell
            .variable(KEY)
            .orElseThrow(
                () ->
                    new CommandException(
                        "TOOLRACK_DB needs "
                            + KEY
                            + ". For a new database, make a key with 'openssl rand -base64 32' and keep it."));
    return KeyFile.parse(text, KEY);
  }
}
