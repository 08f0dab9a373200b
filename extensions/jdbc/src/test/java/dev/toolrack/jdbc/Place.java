package dev.toolrack.jdbc;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;

/** A database of a test's own, as a store and as an administrator see it. */
record Place(String url) {
  static final MasterKey KEY = MasterKey.parse("AAECAwQFBgcICQoLDA0ODxAREhMUFRYXGBkaGxwdHh8=");

  static Place empty(SqlDialect dialect, Path folder) {
    return new Place(
        dialect == SqlDialect.SQLITE
            ? "jdbc:sqlite:" + folder.resolve("store.db")
            : Cluster.get().newSchema());
  }

  JdbcStore open() {
    return JdbcStore.open(url, KEY);
  }

  Connection connect() throws SQLException {
    return DriverManager.getConnection(url);
  }

  /** Runs a script of any number of statements. */
  void execute(String sql) {
    try (Connection connection = connect();
        Statement statement = connection.createStatement()) {
      statement.executeUpdate(sql);
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }

  List<String> column(String sql) {
    try (Connection connection = connect();
        Statement statement = connection.createStatement();
        ResultSet rows = statement.executeQuery(sql)) {
      List<String> values = new ArrayList<>();
      while (rows.next()) {
        values.add(rows.getString(1));
      }
      return values;
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }

  /** Makes the database fail each insert or update that meets a condition. */
  void refuse(String event, String table, String condition) {
    String trigger =
        "CREATE TRIGGER refusal BEFORE %s ON %s FOR EACH ROW WHEN (%s) "
            .formatted(event, table, condition);
    execute(
        isSqlite()
            ? trigger + "BEGIN SELECT RAISE(ABORT, 'refused by a trigger'); END"
            : "CREATE OR REPLACE FUNCTION refuse() RETURNS trigger LANGUAGE plpgsql"
                + " AS $$BEGIN RAISE 'refused by a trigger' USING DETAIL = NEW; END$$;"
                + trigger
                + "EXECUTE FUNCTION refuse()");
  }

  /** Keeps every writer from the log until the connection is closed. */
  Connection lockTheLog() throws SQLException {
    Connection connection = connect();
    try (Statement statement = connection.createStatement()) {
      statement.execute(
          isSqlite() ? "BEGIN IMMEDIATE" : "BEGIN; LOCK toolrack_log IN EXCLUSIVE MODE");
    }
    return connection;
  }

  void stopRefusing(String table) {
    execute("DROP TRIGGER refusal" + (isSqlite() ? "" : " ON " + table));
  }

  private boolean isSqlite() {
    return url.startsWith("jdbc:sqlite:");
  }

  long count(String from) {
    return Long.parseLong(column("SELECT count(*) FROM " + from).get(0));
  }
}
