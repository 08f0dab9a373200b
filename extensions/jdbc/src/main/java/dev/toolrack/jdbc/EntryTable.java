package dev.toolrack.jdbc;

import static java.util.Objects.requireNonNull;

import dev.toolrack.Store;
import dev.toolrack.Store.Changes;
import dev.toolrack.Store.Entry;
import java.lang.System.Logger.Level;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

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
    boolean complete =
        session.texts("SELECT revision FROM @revisions WHERE revision = ?", since).isEmpty();
    String select = "SELECT kind, name, value FROM @entries WHERE ";
    List<Entry> entries =
        complete
            ? session.query(select + "value IS NOT NULL", EntryTable::toEntry)
            : session.query(select + "revision > ?", EntryTable::toEntry, since);
    return new Changes(head.revision(), decrypt(head, entries), complete);
  }

  /**
   * A node that missed a rotation drops each secret that it cannot read. Refusing the changes would
   * also keep it from learning that a tool is disabled or an API key revoked.
   */
  private List<Entry> decrypt(HeadRow head, List<Entry> entries) {
    if (entries.stream().allMatch(entry -> secretIn(entry) == null)
        || keyring.find(head).isPresent()) {
      return convertSecrets(head, entries, Keyring::decrypt);
    }
    System.getLogger("dev.toolrack")
        .log(
            Level.WARNING,
            "The master key has been rotated, and this process cannot read a secret under the new"
                + " one. Tools that need it fail until it is restarted with the new key.");
    return entries.stream()
        .map(entry -> secretIn(entry) == null ? entry : new Entry(Store.SECRET, entry.key(), null))
        .toList();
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
    long revision =
        Math.max(head.revision() + 1, ChronoUnit.MICROS.between(Instant.EPOCH, Instant.now()));
    session.updateEach(
        "INSERT INTO @entries (kind, name, revision, value) VALUES (?, ?, ?, ?)"
            + " ON CONFLICT (kind, name)"
            + " DO UPDATE SET revision = excluded.revision, value = excluded.value",
        convertSecrets(head, entries, Keyring::encrypt),
        entry -> Arrays.asList(entry.kind(), entry.key(), revision, entry.value()));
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
          return session.update("UPDATE @head SET key_check = ?", Keyring.checkOf(next));
        });
  }

  @FunctionalInterface
  private interface Conversion {
    String apply(MasterKey key, String name, String text);
  }

  /** Asks for the key only if there is a secret, so a node that missed a rotation does the rest. */
  private List<Entry> convertSecrets(HeadRow head, List<Entry> entries, Conversion conversion) {
    if (entries.stream().allMatch(entry -> secretIn(entry) == null)) {
      return entries;
    }
    MasterKey key = keyring.inForce(head);
    return entries.stream()
        .map(
            entry -> {
              String text = secretIn(entry);
              return text == null
                  ? entry
                  : new Entry(Store.SECRET, entry.key(), conversion.apply(key, entry.key(), text));
            })
        .toList();
  }

  private static @Nullable String secretIn(Entry entry) {
    return entry.kind().equals(Store.SECRET) ? entry.value() : null;
  }

  private static Entry toEntry(ResultSet row) throws SQLException {
    return new Entry(
        SqlRunner.text(row, "kind"),
        SqlRunner.text(row, "name"),
        SqlRunner.textOrNull(row, "value"));
  }
}
