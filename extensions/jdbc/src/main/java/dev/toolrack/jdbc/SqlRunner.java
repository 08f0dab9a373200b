package dev.toolrack.jdbc;

import static java.util.Objects.requireNonNull;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Runs SQL on one connection. In a statement, {@code @} stands for the table prefix. All text goes
 * in as a parameter, and passes through {@link StoredText} both ways.
 */
record SqlRunner(Connection connection, SqlDialect dialect, String prefix) {
  @FunctionalInterface
  interface RowReader<T> {
    T read(ResultSet row) throws SQLException;
  }

  void execute(String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      dialect.configure(statement);
      statement.execute(sql.replace("@", prefix));
    }
  }

  int update(String sql, Object... parameters) throws SQLException {
    try (PreparedStatement statement = prepare(sql)) {
      bind(statement, Arrays.asList(parameters));
      return statement.executeUpdate();
    }
  }

  <T> void updateEach(String sql, List<T> items, Function<T, List<?>> parameters)
      throws SQLException {
    try (PreparedStatement statement = prepare(sql)) {
      for (T item : items) {
        bind(statement, parameters.apply(item));
        statement.addBatch();
      }
      statement.executeBatch();
    }
  }

  <T> List<T> query(String sql, RowReader<T> reader, Object... parameters) throws SQLException {
    try (PreparedStatement statement = prepare(sql)) {
      bind(statement, Arrays.asList(parameters));
      try (ResultSet rows = statement.executeQuery()) {
        List<T> found = new ArrayList<>();
        while (rows.next()) {
          found.add(reader.read(rows));
        }
        return found;
      }
    }
  }

  /** Returns the first column of each row. */
  List<String> texts(String sql, Object... parameters) throws SQLException {
    return query(sql, row -> StoredText.unescape(row.getString(1)), parameters);
  }

  static String text(ResultSet row, String column) throws SQLException {
    return requireNonNull(textOrNull(row, column), column);
  }

  static @Nullable String textOrNull(ResultSet row, String column) throws SQLException {
    String stored = row.getString(column);
    return stored == null ? null : StoredText.unescape(stored);
  }

  private PreparedStatement prepare(String sql) throws SQLException {
    PreparedStatement statement = connection.prepareStatement(sql.replace("@", prefix));
    try {
      dialect.configure(statement);
      return statement;
    } catch (SQLException e) {
      statement.close();
      throw e;
    }
  }

  private static void bind(PreparedStatement statement, List<?> parameters) throws SQLException {
    int index = 1;
    for (Object parameter : parameters) {
      if (parameter == null) {
        statement.setString(index++, null); // Only text columns may be null.
      } else if (parameter instanceof String text) {
        statement.setString(index++, StoredText.escape(text));
      } else {
        statement.setObject(index++, parameter);
      }
    }
  }
}
