package dev.toolrack.jdbc;

import dev.toolrack.Store.PrivateRecord;
import dev.toolrack.StoreException;
import dev.toolrack.json.Json;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * The private records. A version is random, so that no counter must outlive a removed record.
 * Expiry goes by the clock of the node that asks.
 */
record PrivateTable(Database database, Schema schema, Keyring keyring) {
  private static final long NEVER = Long.MAX_VALUE;
  private static final int BATCH = 1000;
  private static final String SELECT =
      "SELECT kind, name, version, expires_ms, value FROM @private WHERE ";

  /** A row, whose value is encrypted. All the rest is authenticated with it. */
  private record Row(String kind, String key, long version, long expiry, String sealed) {
    static Row of(ResultSet row) throws SQLException {
      return new Row(
          SqlRunner.text(row, "kind"),
          SqlRunner.text(row, "name"),
          row.getLong("version"),
          row.getLong("expires_ms"),
          SqlRunner.text(row, "value"));
    }

    Row holding(String value, MasterKey master) {
      return new Row(kind, key, version, expiry, master.seal(label(), StoredText.escape(value)));
    }

    PrivateRecord open(MasterKey master) {
      String value =
          master
              .unseal(label(), sealed)
              .map(StoredText::unescape)
              .orElseThrow(
                  () ->
                      new StoreException(
                          "the private record "
                              + Json.write(List.of(kind, key))
                              + " has been altered or damaged. Delete its row.",
                          null));
      return new PrivateRecord(
          key, value, version, expiry == NEVER ? null : Instant.ofEpochMilli(expiry));
    }

    /** The label is part of the stored format. */
    private String label() {
      return "toolrack private " + Json.write(List.of(kind, key, version, expiry));
    }
  }

  Optional<PrivateRecord> read(String kind, String key) {
    return find("kind = ? AND name = ? AND expires_ms > ?", kind, key, System.currentTimeMillis())
        .stream()
        .findFirst();
  }

  /** Keys are ASCII, so all with the prefix sort before it and any other character. */
  List<PrivateRecord> list(String kind, String prefix, String after, int limit) {
    return find(
        "kind = ? AND name >= ? AND name < ? AND name > ? AND expires_ms > ? ORDER BY name LIMIT ?",
        kind,
        prefix,
        prefix + '\u00ff',
        after,
        System.currentTimeMillis(),
        limit);
  }

  private List<PrivateRecord> find(String condition, Object... parameters) {
    return database.read(
        "read a private record",
        session -> {
          MasterKey master = keyring.inForce(schema.head(session));
          return session.query(SELECT + condition, row -> Row.of(row).open(master), parameters);
        });
  }

  boolean compareAndSet(
      String kind, String key, long version, @Nullable String value, @Nullable Instant expiry) {
    Row next =
        new Row(
            kind, key, ThreadLocalRandom.current().nextLong(1, Long.MAX_VALUE), millis(expiry), "");
    return database.write(
        "write a private record",
        session -> {
          // Holding the head keeps a rotation from passing over a record that is being written.
          MasterKey master = keyring.inForce(schema.shareHead(session));
          Row row = value == null ? null : next.holding(value, master);
          return version == PrivateRecord.ABSENT
              ? create(session, kind, key, row)
              : change(session, kind, key, version, row);
        });
  }

  private static long millis(@Nullable Instant expiry) {
    if (expiry == null || expiry.isAfter(Instant.ofEpochMilli(NEVER))) {
      return NEVER;
    }
    return expiry.isBefore(Instant.EPOCH) ? 0 : expiry.toEpochMilli();
  }

  private static boolean create(SqlRunner session, String kind, String key, @Nullable Row row)
      throws SQLException {
    session.update(
        "DELETE FROM @private WHERE kind = ? AND name = ? AND expires_ms <= ?",
        kind,
        key,
        System.currentTimeMillis());
    if (row == null) {
      return session
          .texts("SELECT name FROM @private WHERE kind = ? AND name = ?", kind, key)
          .isEmpty();
    }
    String sql =
        "INSERT INTO @private (kind, name, version, expires_ms, value) VALUES (?, ?, ?, ?, ?) ON CONFLICT DO NOTHING";
    return session.update(sql, kind, key, row.version, row.expiry, row.sealed) == 1;
  }

  private static boolean change(
      SqlRunner session, String kind, String key, long version, @Nullable Row row)
      throws SQLException {
    String unchanged = " WHERE kind = ? AND name = ? AND version = ? AND expires_ms > ?";
    long now = System.currentTimeMillis();
    return 1
        == (row == null
            ? session.update("DELETE FROM @private" + unchanged, kind, key, version, now)
            : session.update(
                "UPDATE @private SET version = ?, expires_ms = ?, value = ?" + unchanged,
                row.version,
                row.expiry,
                row.sealed,
                kind,
                key,
                version,
                now));
  }

  /** Looks first, so that a store in which nothing has expired is not written to. */
  void deleteExpired() {
    String purpose = "delete expired records";
    String expired = " FROM @private WHERE expires_ms <= ? LIMIT ?";
    long now = System.currentTimeMillis();
    while (!database
        .read(purpose, session -> session.texts("SELECT name" + expired, now, 1))
        .isEmpty()) {
      database.write(
          purpose,
          session -> {
            schema.head(session);
            // The time is checked twice, since PostgreSQL may wait here for a record to be renewed.
            return session.update(
                "DELETE FROM @private WHERE expires_ms <= ? AND (kind, name) IN (SELECT kind, name"
                    + expired
                    + ")",
                now,
                now,
                BATCH);
          });
      LogTable.letOthersWrite();
    }
  }

  /** Encrypts every record anew, a few at a time since each may be large. The head is locked. */
  static void rotateKey(SqlRunner session, MasterKey old, MasterKey next) throws SQLException {
    String sql = SELECT + "(kind, name) > (?, ?) ORDER BY kind, name LIMIT 10";
    for (List<Row> rows = session.query(sql, Row::of, "", ""); !rows.isEmpty(); ) {
      session.updateEach(
          "UPDATE @private SET value = ? WHERE kind = ? AND name = ?",
          rows,
          row -> List.of(row.holding(row.open(old).value(), next).sealed, row.kind, row.key));
      Row last = rows.get(rows.size() - 1);
      rows = session.query(sql, Row::of, last.kind, last.key);
    }
  }
}
