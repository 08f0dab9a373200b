package dev.toolrack.jdbc;

import java.lang.System.Logger.Level;
import java.sql.Connection;
import java.sql.SQLException;

/** A connection, set up for the store and given back as it was found. */
final class BorrowedConnection implements AutoCloseable {
  private final ConnectionSource source;
  private final Connection connection;
  private boolean autoCommit = true;
  private int networkTimeout;

  BorrowedConnection(ConnectionSource source) throws SQLException {
    this.source = source;
    this.connection = source.take();
  }

  /** Transactions are begun in SQL, since JDBC cannot ask SQLite for the write lock up front. */
  SqlRunner start(String prefix, int networkTimeoutMillis) throws SQLException {
    autoCommit = connection.getAutoCommit();
    networkTimeout = connection.getNetworkTimeout();
    connection.setNetworkTimeout(Runnable::run, networkTimeoutMillis);
    connection.setAutoCommit(true);
    return new SqlRunner(connection, SqlDialect.of(connection), prefix);
  }

  /** Never throws, since a change that has committed must not be reported as failed. */
  @Override
  public void close() {
    try {
      connection.setAutoCommit(autoCommit);
      connection.setNetworkTimeout(Runnable::run, networkTimeout);
      source.giveBack(connection);
    } catch (SQLException broken) {
      // Whatever broke this one has probably broken the others.
      source.closeIdle();
      try {
        connection.close();
      } catch (SQLException e) {
        System.getLogger("dev.toolrack").log(Level.DEBUG, "Could not close a connection", e);
      }
    }
  }
}
