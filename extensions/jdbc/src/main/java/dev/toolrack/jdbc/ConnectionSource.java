package dev.toolrack.jdbc;

import java.sql.Connection;
import java.sql.SQLException;

/** Where connections come from, and go back to. Thread-safe. */
@FunctionalInterface
interface ConnectionSource {
  Connection take() throws SQLException;

  /** Takes back a connection that is in working order and in no transaction. */
  default void giveBack(Connection connection) throws SQLException {
    connection.close();
  }

  /** Closes the connections that are kept for reuse. */
  default void closeIdle() {}
}
