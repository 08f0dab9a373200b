package dev.toolrack.jdbc;

import dev.toolrack.StoreException;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Properties;
import java.util.concurrent.BlockingDeque;
import java.util.concurrent.LinkedBlockingDeque;

/**
 * Connections to a JDBC URL, of which a few are kept for reuse. No message quotes the URL, since it
 * may hold a password.
 */
final class UrlConnections implements ConnectionSource {
  private static final int MAX_IDLE = 4;

  private final String url;
  private final Driver driver;
  private final Properties defaults = new Properties();
  private final BlockingDeque<Connection> idle = new LinkedBlockingDeque<>(MAX_IDLE);

  UrlConnections(String url, Duration timeout) {
    this.url = url;
    if (url.startsWith("jdbc:sqlite:")) {
      driver = driver(url, "org.xerial:sqlite-jdbc");
      // SQLite looks at a lock ever more rarely while it waits, and so loses to a busy writer.
      // Database tries again instead.
      defaults.setProperty("busy_timeout", "3");
    } else if (url.startsWith("jdbc:postgresql:") && !url.matches("[^?]*@.*")) {
      driver = driver(url, "org.postgresql:postgresql");
      String seconds = String.valueOf(timeout.plusMillis(999).toSeconds());
      defaults.setProperty("connectTimeout", seconds);
      defaults.setProperty("socketTimeout", seconds);
      defaults.setProperty("ApplicationName", "toolrack");
    } else {
      throw new StoreException(
          "the database URL must be jdbc:sqlite:FILE or"
              + " jdbc:postgresql://HOST:PORT/DATABASE?user=USER&password=PASSWORD.",
          null);
    }
  }

  /** Creates the file, for its owner alone, and its folders, unless it is there. */
  static UrlConnections toFile(Path file, Duration timeout) {
    Path absolute = file.toAbsolutePath();
    // As a URI, so that the driver does not take a question mark for the start of its settings.
    UrlConnections connections = new UrlConnections("jdbc:sqlite:" + absolute.toUri(), timeout);
    if (Files.isDirectory(absolute)) {
      throw new StoreException(file + " is a folder. Name a file for the store.", null);
    }
    try {
      Path folder = absolute.getParent();
      if (folder != null && !Files.isDirectory(folder)) { // It may be a link to one.
        Files.createDirectories(folder);
      }
      if (absolute.getFileSystem().supportedFileAttributeViews().contains("posix")) {
        createPrivately(absolute);
      }
    } catch (IOException e) {
      throw new StoreException("cannot create " + file + ": " + e, e);
    }
    return connections;
  }

  /** Synchronized, because closing a new file would drop the locks that another thread took. */
  private static synchronized void createPrivately(Path file) throws IOException {
    try {
      Files.createFile(
          file, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
    } catch (FileAlreadyExistsException expected) {
      return;
    }
  }

  private static Driver driver(String url, String artifact) {
    try {
      return DriverManager.getDriver(url);
    } catch (SQLException e) {
      throw new StoreException(
          "no JDBC driver accepts the database URL. Check the URL, and that "
              + artifact
              + " is on the class path.",
          null);
    }
  }

  @Override
  public Connection take() throws SQLException {
    Connection kept = idle.pollFirst();
    return kept != null ? kept : driver.connect(url, (Properties) defaults.clone());
  }

  @Override
  public void giveBack(Connection connection) throws SQLException {
    if (!idle.offerFirst(connection)) {
      connection.close();
    }
  }

  @Override
  public void closeIdle() {
    for (Connection kept = idle.poll(); kept != null; kept = idle.poll()) {
      try {
        kept.close();
      } catch (SQLException e) {
        System.getLogger("dev.toolrack").log(Level.DEBUG, "Could not close a connection", e);
      }
    }
  }
}
