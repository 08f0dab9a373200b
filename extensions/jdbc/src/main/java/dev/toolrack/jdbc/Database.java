package dev.toolrack.jdbc;

import dev.toolrack.StoreException;
import java.net.SocketTimeoutException;
import java.sql.SQLException;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;

/**
 * Runs work in transactions, tries again where that is safe, and words the failures. Work may run
 * more than once. Each method takes what it is for, to finish the sentence "cannot ...".
 */
final class Database {
  @FunctionalInterface
  interface Work<T> {
    T run(SqlRunner session) throws SQLException;
  }

  private enum Mode {
    BARE,
    READ,
    WRITE
  }

  /** Gives the server time to report that its own limit has passed. */
  private static final int NETWORK_GRACE_MILLIS = 1000;

  private final ConnectionSource connections;
  private final int timeoutMillis;
  private final String tablePrefix;
  private volatile String qualifier = "";

  /** Shared by all work, so that closing waits for it. */
  private final ReadWriteLock use = new ReentrantReadWriteLock();

  private boolean closed;

  Database(ConnectionSource connections, String prefix, Duration timeout) {
    this.connections = connections;
    this.tablePrefix = prefix;
    this.timeoutMillis = (int) timeout.toMillis();
  }

  /** Puts a schema before each table's name from now on. No index can be created afterwards. */
  void qualifyTables(String qualifier) {
    this.qualifier = qualifier;
  }

  /** Runs work outside a transaction. */
  <T> T bare(String purpose, Work<T> work) {
    return run(Mode.BARE, purpose, work);
  }

  <T> T read(String purpose, Work<T> work) {
    return run(Mode.READ, purpose, work);
  }

  <T> T write(String purpose, Work<T> work) {
    return run(Mode.WRITE, purpose, work);
  }

  /** Like {@link #write}, for the record of a call, which may end after the store was closed. */
  <T> T writeEvenIfClosed(String purpose, Work<T> work) {
    use.readLock().lock();
    try {
      return withRetries(Mode.WRITE, purpose, work);
    } finally {
      if (closed) {
        connections.closeIdle();
      }
      use.readLock().unlock();
    }
  }

  private <T> T run(Mode mode, String purpose, Work<T> work) {
    use.readLock().lock();
    try {
      if (closed) {
        throw new StoreException("cannot " + purpose + ": the store is closed", null);
      }
      return withRetries(mode, purpose, work);
    } finally {
      use.readLock().unlock();
    }
  }

  private <T> T withRetries(Mode mode, String purpose, Work<T> work) {
    long deadline = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(timeoutMillis);
    boolean reconnected = false;
    while (true) {
      Attempt attempt = new Attempt();
      try (BorrowedConnection lease = new BorrowedConnection(connections)) {
        SqlRunner session =
            lease.start(qualifier + tablePrefix, timeoutMillis + NETWORK_GRACE_MILLIS);
        attempt.dialect = session.dialect();
        attempt.connected = true;
        return mode == Mode.BARE ? work.run(session) : transact(mode, session, work, attempt);
      } catch (SQLException e) {
        boolean inTime = System.nanoTime() - deadline < 0;
        if (attempt.dialect.isBusy(e)) {
          if (!inTime) {
            throw failure(purpose, "another writer has held it for " + timeoutMillis + " ms");
          }
          LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(1));
        } else if (isDisconnection(e) && attempt.committing) {
          throw failure(purpose, reason(e) + " It may or may not have been committed.");
        } else if (isDisconnection(e) && attempt.connected && inTime && !reconnected) {
          reconnected = true; // A kept connection may have died with an earlier run of the server.
        } else {
          throw failure(purpose, reason(e));
        }
      }
    }
  }

  /** How far one try came. */
  private static final class Attempt {
    /** SQLite can be busy while it connects, and the other driver sets no error codes. */
    SqlDialect dialect = SqlDialect.SQLITE;

    boolean connected;
    boolean committing;
  }

  private <T> T transact(Mode mode, SqlRunner session, Work<T> work, Attempt attempt)
      throws SQLException {
    try {
      if (mode == Mode.WRITE) {
        session.dialect().beginWrite(session, timeoutMillis);
      } else {
        session.dialect().beginRead(session, timeoutMillis);
      }
      T result = work.run(session);
      attempt.committing = mode == Mode.WRITE;
      session.execute("COMMIT");
      return result;
    } catch (SQLException | RuntimeException | Error e) {
      rollBack(session);
      throw e;
    }
  }

  private static void rollBack(SqlRunner session) {
    try {
      session.execute("ROLLBACK");
    } catch (SQLException alreadyOver) {
      return; // The transaction never began, or ended with the failure or with its connection.
    }
  }

  /** SQLSTATE class 08 is a broken connection, and 57P is a server that ended it. */
  private static boolean isDisconnection(SQLException e) {
    String state = String.valueOf(e.getSQLState());
    return state.startsWith("08") || state.startsWith("57P");
  }

  /** A batch's own message, and the lines after the first, can quote the values of a row. */
  static String reason(SQLException e) {
    SQLException first = e.getNextException() != null ? e.getNextException() : e;
    if (first.getCause() instanceof SocketTimeoutException) {
      return "the database did not answer in time.";
    }
    String line = String.valueOf(first.getMessage()).lines().findFirst().orElse("");
    return first.getSQLState() == null ? line : line + " (SQLSTATE " + first.getSQLState() + ")";
  }

  /** Has no cause, for the same reason. */
  static StoreException failure(String purpose, String reason) {
    return new StoreException("cannot " + purpose + ": " + reason, null);
  }

  void close() {
    use.writeLock().lock();
    try {
      closed = true;
      connections.closeIdle();
    } finally {
      use.writeLock().unlock();
    }
  }
}
