package dev.toolrack.jdbc;

import dev.toolrack.StoreException;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;

/**
 * The tables, and the way from any earlier format to the latest.
 *
 * @param migrations the statements that lead to each format from the one before it
 */
record Schema(List<String> migrations) {
  /** How many characters of a name are indexed. PostgreSQL refuses a long index row. */
  static final int INDEXED_CHARS = 128;

  /** Released formats never change. To alter anything, add a migration and a fixture. */
  private static final String FORMAT_1 =
      """
      CREATE TABLE @head (
        id INTEGER PRIMARY KEY CHECK (id = 1),
        format INTEGER NOT NULL,
        revision BIGINT NOT NULL,
        key_check {text} NOT NULL);
      CREATE TABLE @revisions (revision BIGINT PRIMARY KEY);
      CREATE TABLE @entries (
        kind {text} NOT NULL,
        name {text} NOT NULL,
        revision BIGINT NOT NULL,
        value {text},
        PRIMARY KEY (kind, name));
      CREATE INDEX @entries_changed ON @entries (revision);
      CREATE INDEX @entries_removed ON @entries (revision) WHERE value IS NULL;
      CREATE TABLE @log (
        id {uuid} NOT NULL PRIMARY KEY,
        started_ms BIGINT NOT NULL,
        duration_ns BIGINT NOT NULL,
        argument_bytes BIGINT NOT NULL,
        result_bytes BIGINT NOT NULL,
        verdict {text} NOT NULL,
        tool {text} NOT NULL,
        caller {text} NOT NULL,
        toolset {text},
        connector {text},
        arguments {text},
        result {text},
        diagnostics {text});
      CREATE INDEX @log_tool ON @log (substr(tool, 1, 128), id);
      CREATE INDEX @log_caller ON @log (substr(caller, 1, 128), id);
      CREATE INDEX @log_failed ON @log (verdict, id) WHERE verdict <> 'OK'""";

  /** The rack migrates the entries themselves. */
  private static final String FORMAT_2 =
      """
      ALTER TABLE @log ADD COLUMN parent_id {text};
      ALTER TABLE @log ADD COLUMN tenant {text};
      ALTER TABLE @log ADD COLUMN approval_id {text};
      ALTER TABLE @log ADD COLUMN decided_by {text};
      CREATE INDEX @log_tenant ON @log (tenant, id) WHERE tenant IS NOT NULL;
      ALTER TABLE @head ADD COLUMN tenant_removed BIGINT NOT NULL DEFAULT 0;
      CREATE TABLE @tenants (id {text} PRIMARY KEY, revision BIGINT NOT NULL);
      CREATE INDEX @tenants_changed ON @tenants (revision);
      CREATE TABLE @tenant_entries (
        tenant {text} NOT NULL,
        kind {text} NOT NULL,
        name {text} NOT NULL,
        value {text} NOT NULL,
        PRIMARY KEY (tenant, kind, name));
      CREATE TABLE @private (
        kind {text} NOT NULL,
        name {text} NOT NULL,
        version BIGINT NOT NULL,
        expires_ms BIGINT NOT NULL,
        value {text} NOT NULL,
        PRIMARY KEY (kind, name));
      CREATE INDEX @private_expiry ON @private (expires_ms)""";

  static final Schema LATEST = new Schema(List.of(FORMAT_1, FORMAT_2));

  /**
   * Creates or migrates the store if need be. A store that is refused, for its format or for the
   * key, is not written to, and nor is one that is up to date.
   */
  void open(Database database, Keyring keyring, MasterKey keyIfNew) {
    String purpose = "open the store";
    int found = database.read(purpose, session -> inspect(session, keyring));
    database.bare(
        purpose,
        session -> {
          session.dialect().prepare(session);
          return true;
        });
    if (found < migrations.size()) {
      database.write(purpose, session -> migrate(session, keyring, keyIfNew));
    }
    // If the tables are dropped, as for a restore, a bare name could find those of another store.
    database.qualifyTables(
        database.read(
            purpose, session -> session.dialect().qualifier(session, session.prefix() + "head")));
  }

  /** Returns the store's format, or 0 if there is no store. */
  private int inspect(SqlRunner session, Keyring keyring) throws SQLException {
    if (!session.dialect().hasTable(session, session.prefix() + "head")) {
      return 0;
    }
    int format = only(session.query("SELECT format FROM @head", row -> row.getInt(1)));
    refuseIfNewer(format);
    keyring.inForce(only(session.query("SELECT * FROM @head", Schema::toHead)));
    return format;
  }

  private int migrate(SqlRunner session, Keyring keyring, MasterKey keyIfNew) throws SQLException {
    SqlDialect dialect = session.dialect();
    dialect.lockSchema(session);
    int from = inspect(session, keyring); // Another process may have been quicker.
    if (from > 0) {
      session.texts("SELECT key_check FROM @head" + dialect.forUpdate); // Waits for writers.
    } else {
      dialect.beforeCreating(session, session.prefix() + "head");
    }
    for (int format = from + 1; format <= migrations.size(); format++) {
      for (String sql : migrations.get(format - 1).split(";", -1)) {
        session.execute(
            sql.replace("{text}", dialect.textType).replace("{uuid}", dialect.uuidType));
      }
      if (format == 1) {
        session.update("INSERT INTO @head VALUES (1, 1, 0, ?)", Keyring.checkOf(keyIfNew));
      }
      session.update("UPDATE @head SET format = ?", format);
    }
    return migrations.size();
  }

  /** Reads the head, and stops a node whose store a newer version has migrated meanwhile. */
  HeadRow head(SqlRunner session) throws SQLException {
    return head(session, "");
  }

  /** The same, and makes every other change wait until this transaction ends. */
  HeadRow lockHead(SqlRunner session) throws SQLException {
    return head(session, session.dialect().forUpdate);
  }

  /** The same, and makes changes and rotations wait, but not others who call this. */
  HeadRow shareHead(SqlRunner session) throws SQLException {
    return head(session, session.dialect().forUpdate.replace("UPDATE", "SHARE"));
  }

  private HeadRow head(SqlRunner session, String lock) throws SQLException {
    return only(
        session.query(
            "SELECT * FROM @head" + lock,
            row -> {
              refuseIfNewer(row.getInt("format"));
              return toHead(row);
            }));
  }

  private static HeadRow toHead(ResultSet row) throws SQLException {
    return new HeadRow(row.getLong("revision"), SqlRunner.text(row, "key_check"));
  }

  private void refuseIfNewer(int format) {
    if (format > migrations.size()) {
      throw new StoreException(
          "the store has format "
              + format
              + ", and this version of Toolrack knows formats up to "
              + migrations.size()
              + ". Upgrade Toolrack.",
          null);
    }
  }

  private static <T> T only(List<T> heads) {
    if (heads.size() != 1) {
      throw new StoreException(
          "the store is damaged: its head is missing. Restore a backup.", null);
    }
    return heads.get(0);
  }
}
