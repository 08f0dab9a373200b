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

  static Place empty(Dialect dialect, Path folder) {
    return new Place(
        dialect == Dialect.SQLITE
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

  long count(String from) {
    return Long.parseLong(column("SELECT count(*) FROM " + from).get(0));
  }
}
