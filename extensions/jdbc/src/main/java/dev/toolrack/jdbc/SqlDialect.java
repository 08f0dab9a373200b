package dev.toolrack.jdbc;

import dev.toolrack.StoreException;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;

/** All that differs between the databases. */
enum SqlDialect {
  SQLITE("TEXT", "TEXT", "") {
    @Override
    void beginRead(SqlRunner session, long timeoutMillis) throws SQLException {
      session.execute("BEGIN");
    }

    @Override
    void beginWrite(SqlRunner session, long timeoutMillis) throws SQLException {
      // With less than FULL, a power cut can undo a commit. Only macOS heeds fullfsync.
      session.execute("PRAGMA synchronous = FULL");
      session.execute("PRAGMA fullfsync = ON");
      session.execute("BEGIN IMMEDIATE");
    }

    @Override
    void prepare(SqlRunner session) throws SQLException {
      if (!session.texts("PRAGMA journal_mode = WAL").equals(List.of("wal"))) {
        throw new StoreException(
            "this SQLite database cannot have a write-ahead log. Use a file on a local disk, or"
                + " Store.inMemory().",
            null);
      }
    }

    @Override
    void lockSchema(SqlRunner session) {
      // A write transaction already excludes every other.
    }

    @Override
    boolean hasTable(SqlRunner session, String name) throws SQLException {
      return !session.texts("SELECT name FROM sqlite_master WHERE name = ?", name).isEmpty();
    }

    @Override
    boolean isBusy(SQLException e) {
      return (e.getErrorCode() & 0xff) == SQLITE_BUSY;
    }

    @Override
    boolean isRejection(SQLException e) {
      int code = e.getErrorCode() & 0xff;
      return code == SQLITE_TOOBIG || code == SQLITE_CONSTRAINT;
    }
  },

  // The collation C compares bytes, so no upgrade of the system's locales can spoil an index.
  POSTGRESQL("TEXT COLLATE \"C\"", "UUID", " FOR UPDATE") {
    @Override
    void beginRead(SqlRunner session, long timeoutMillis) throws SQLException {
      session.execute("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY;" + limits(timeoutMillis));
    }

    @Override
    void beginWrite(SqlRunner session, long timeoutMillis) throws SQLException {
      session.execute(
          "BEGIN ISOLATION LEVEL READ COMMITTED;"
              + limits(timeoutMillis)
              + "SELECT set_config('synchronous_commit', 'on', true)"
              + " WHERE current_setting('synchronous_commit') = 'off'");
    }

    /** The second limit frees the lock of a node that froze or was cut off during a change. */
    private String limits(long timeoutMillis) {
      return "SET LOCAL statement_timeout = "
          + timeoutMillis
          + "; SET LOCAL idle_in_transaction_session_timeout = "
          + 3 * timeoutMillis
          + ";";
    }

    @Override
    void prepare(SqlRunner session) throws SQLException {
      String encoding = session.texts("SHOW server_encoding").get(0);
      if (!encoding.equals("UTF8")) {
        throw new StoreException(
            "the database's encoding is "
                + encoding
                + ", which cannot hold all text. Use one that was created with ENCODING 'UTF8'.",
            null);
      }
    }

    @Override
    void lockSchema(SqlRunner session) throws SQLException {
      session.execute("SELECT pg_advisory_xact_lock(" + SCHEMA_LOCK + ")");
    }

    @Override
    boolean hasTable(SqlRunner session, String name) throws SQLException {
      return SearchPath.find(session, name).isPresent();
    }

    @Override
    String qualifier(SqlRunner session, String table) throws SQLException {
      return SearchPath.find(session, table)
          .map(schema -> '"' + schema.replace("\"", "\"\"") + "\".")
          .orElse("");
    }

    @Override
    void beforeCreating(SqlRunner session, String table) throws SQLException {
      SearchPath.warnIfHiding(session, table);
    }

    @Override
    void configure(Statement statement) throws SQLException {
      UnnamedStatements.require(statement);
    }

    @Override
    boolean isBusy(SQLException e) {
      return false; // The server does the waiting.
    }

    /** The classes are bad data, a constraint, a limit of the server, and a trigger's error. */
    @Override
    boolean isRejection(SQLException e) {
      return String.valueOf(e.getSQLState()).matches("(22|23|54|P0)...");
    }
  };

  private static final int SQLITE_BUSY = 5;
  private static final int SQLITE_TOOBIG = 18;
  private static final int SQLITE_CONSTRAINT = 19;

  /** "toolrack" in ASCII. Every version must take the same lock. */
  private static final long SCHEMA_LOCK = 0x746f6f6c7261636bL;

  final String textType;
  final String uuidType;

  /** Ends a query whose rows no other writer may have until this transaction ends. */
  final String forUpdate;

  SqlDialect(String textType, String uuidType, String forUpdate) {
    this.textType = textType;
    this.uuidType = uuidType;
    this.forUpdate = forUpdate;
  }

  static SqlDialect of(Connection connection) throws SQLException {
    String product = connection.getMetaData().getDatabaseProductName();
    return switch (product) {
      case "SQLite" -> SQLITE;
      case "PostgreSQL" -> POSTGRESQL;
      default ->
          throw new StoreException(
              "the database is " + product + ". Use SQLite or PostgreSQL.", null);
    };
  }

  /** Starts a transaction that sees the database as of one moment. */
  abstract void beginRead(SqlRunner session, long timeoutMillis) throws SQLException;

  /** Starts a transaction that is on disk once it has committed. */
  abstract void beginWrite(SqlRunner session, long timeoutMillis) throws SQLException;

  /** Makes the database fit for a store, or says why it is not. Runs outside a transaction. */
  abstract void prepare(SqlRunner session) throws SQLException;

  /** Keeps others from creating or migrating a store until this transaction ends. */
  abstract void lockSchema(SqlRunner session) throws SQLException;

  abstract boolean hasTable(SqlRunner session, String name) throws SQLException;

  /** Returns what must go before the name of a table that exists, so that it means no other. */
  String qualifier(SqlRunner session, String table) throws SQLException {
    return "";
  }

  /** Runs before the first table of a new store is created. */
  void beforeCreating(SqlRunner session, String table) throws SQLException {}

  /** Runs before a statement is used. */
  void configure(Statement statement) throws SQLException {}

  /** Returns whether the database refused a row for what it holds, and would take others. */
  abstract boolean isRejection(SQLException e);

  /** Returns whether nothing was done only because another connection holds a lock. */
  abstract boolean isBusy(SQLException e);
}
