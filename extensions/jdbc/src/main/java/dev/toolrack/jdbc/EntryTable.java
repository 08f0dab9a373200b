package dev.toolrack.jdbc;

import static java.util.Objects.requireNonNull;

import dev.toolrack.Store;
import dev.toolrack.Store.Changes;
import dev.toolrack.Store.Entry;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;

/**
 * The revisioned map. A removed entry stays as a row without a value, for other nodes to find.
 *
 * <p>The table of revisions lists those from which a reader can catch up. Any other reader gets
 * everything: one that is far behind, and one whose revision was lost when the database was
 * restored or failed over. Revisions are taken from the clock so that a lost one is not used again.
 */
record EntryTable(Database database, Schema schema, Keyring keyring) {
  static final int KEPT_REVISIONS = 1000;

  long revision() {
    return database.bare("read the store", schema::head).revision();
  }

  Changes read(long since) {
    return database.read("read the store", session -> read(session, schema.head(session), since));
  }

  private Changes read(SqlRunner session, HeadRow head, long since) throws SQLException {
    if (since == head.revision()) {
      return new Changes(since, List.of(), false);
    }
    boolean complete = !isKept(session, since);
    String select = "SELECT kind, name, value FROM @entries WHERE ";
    List<Entry> entries =
        complete
            ? session.query(select + "value IS NOT NULL", EntryTable::toEntry)
            : session.query(select + "revision > ?", EntryTable::toEntry, since);
    return new Changes(
        head.revision(), new SecretCipher(keyring, head, "").decrypt(entries), complete);
  }

  /** Returns whether a reader can catch up from this revision. */
  static boolean isKept(SqlRunner session, long revision) throws SQLException {
    return !session.texts("SELECT revision FROM @revisions WHERE revision = ?", revision).isEmpty();
  }

  long write(long since, Function<Changes, List<Entry>> change) {
    return database.write(
        "store the change",
        session -> {
          HeadRow head = schema.lockHead(session);
          List<Entry> entries = change.apply(read(session, head, since));
          return entries.isEmpty() ? head.revision() : write(session, head, entries);
        });
  }

  private long write(SqlRunner session, HeadRow head, List<Entry> entries) throws SQLException {
    long revision = advance(session, head);
    session.updateEach(
        "INSERT INTO @entries (kind, name, revision, value) VALUES (?, ?, ?, ?)"
            + " ON CONFLICT (kind, name)"
            + " DO UPDATE SET revision = excluded.revision, value = excluded.value",
        new SecretCipher(keyring, head, "").encrypt(entries),
        entry -> Arrays.asList(entry.kind(), entry.key(), revision, entry.value()));
    return revision;
  }

  /** Returns a new revision, which is now the store's. The head is locked. */
  static long advance(SqlRunner session, HeadRow head) throws SQLException {
    long revision =
        Math.max(head.revision() + 1, ChronoUnit.MICROS.between(Instant.EPOCH, Instant.now()));
    session.update("UPDATE @head SET revision = ?", revision);
    session.update("INSERT INTO @revisions (revision) VALUES (?)", revision);
    session.update(
        "DELETE FROM @revisions WHERE revision <="
            + " (SELECT revision FROM @revisions ORDER BY revision DESC LIMIT 1 OFFSET ?)",
        KEPT_REVISIONS);
    session.update(
        "DELETE FROM @entries"
            + " WHERE value IS NULL AND revision <= (SELECT min(revision) FROM @revisions)");
    return revision;
  }

  /** Changes no revision, since no node has anything new to learn. */
  void rotateKey(MasterKey next) {
    keyring.add(next); // First, because a commit can succeed and yet be reported as failed.
    database.write(
        "rotate the master key",
        session -> {
          MasterKey old = keyring.inForce(schema.lockHead(session));
          List<Entry> secrets =
              session.query(
                  "SELECT kind, name, value FROM @entries WHERE kind = ? AND value IS NOT NULL",
                  EntryTable::toEntry,
                  Store.SECRET);
          session.updateEach(
              "UPDATE @entries SET value = ? WHERE kind = ? AND name = ?",
              secrets,
              secret -> {
                String name = secret.key();
                String text = Keyring.decrypt(old, name, requireNonNull(secret.value()));
                return List.of(Keyring.encrypt(next, name, text), Store.SECRET, name);
              });
          PrivateTable.rotateKey(session, old, next);
          TenantTables.rotateKey(session, old, next);
          return session.update("UPDATE @head SET key_check = ?", Keyring.checkOf(next));
        });
  }

  static Entry toEntry(ResultSet row) throws SQLException {
    return new Entry(
        SqlRunner.text(row, "kind"),
        SqlRunner.text(row, "name"),
        SqlRunner.textOrNull(row, "value"));
  }
}
