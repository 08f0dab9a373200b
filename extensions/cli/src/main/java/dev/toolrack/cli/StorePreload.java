package dev.toolrack.cli;

import java.security.GeneralSecurityException;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.concurrent.CompletableFuture;
import javax.crypto.Cipher;

/**
 * Loads SQLite's native library and the JDK's ciphers while the arguments are parsed, which takes
 * about as long. It touches no store.
 */
final class StorePreload {
  private StorePreload() {}

  /** The process must wait for this before it ends, or the library's temporary file would stay. */
  static CompletableFuture<?> start(Shell shell) {
    boolean sqlite =
        shell.variable("TOOLRACK_DB").map(url -> url.contains(":sqlite:")).orElse(true);
    return CompletableFuture.supplyAsync(() -> load(sqlite), task -> new Thread(task).start());
  }

  private static boolean load(boolean sqlite) {
    try {
      if (sqlite) {
        DriverManager.getConnection("jdbc:sqlite::memory:").close();
      }
      Cipher.getInstance("AES/GCM/NoPadding");
      return true;
    } catch (SQLException | GeneralSecurityException | RuntimeException | LinkageError e) {
      return false; // A command that opens the store meets the same failure, and reports it.
    }
  }
}
