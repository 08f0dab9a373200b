package dev.toolrack.jdbc;

import static java.util.Objects.requireNonNull;

import dev.toolrack.Store;
import dev.toolrack.Store.Changes;
import dev.toolrack.Store.Entry;
import dev.toolrack.StoreException;
import dev.toolrack.TenantStore;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * The tenants' entries. A tenant is small, so a node that has missed anything of one reads all of
 * it, and no removal need be remembered.
 *
 * @param watchers are told again after a failed read, which may have been on another thread than
 *     theirs
 */
record TenantTables(
    Database database,
    Schema schema,
    Keyring keyring,
    Watchers watchers,
    Consumer<String> deleteCalls)
    implements TenantStore {
  @Override
  public Changes read(String tenant, long since) {
    try {
      return database.read(
          "read a tenant", session -> read(session, schema.head(session), tenant, since));
    } catch (StoreException e) {
      watchers.tellAgain();
      throw e;
    }
  }

  private Changes read(SqlRunner session, HeadRow head, String tenant, long since)
      throws SQLException {
    long revision = revisionOf(session, tenant);
    if (revision == since) {
      return new Changes(since, List.of(), false);
    }
    List<Entry> entries =
        session.query(
            "SELECT kind, name, value FROM @tenant_entries WHERE tenant = ?",
            EntryTable::toEntry,
            tenant);
    return new Changes(
        revision, new SecretCipher(keyring, head, tenant + "/").decrypt(entries), true);
  }

  private static long revisionOf(SqlRunner session, String tenant) throws SQLException {
    return session
        .query("SELECT revision FROM @tenants WHERE id = ?", row -> row.getLong(1), tenant)
        .stream()
        .findFirst()
        .orElse(0L);
  }

  @Override
  public long revisionOf(String tenant) {
    return database.read("read a tenant", session -> revisionOf(session, tenant));
  }

  @Override
  public long write(String tenant, long since, Function<Changes, List<Entry>> change) {
    return database.write(
        "store the change",
        session -> {
          HeadRow head = schema.lockHead(session);
          Changes missed = read(session, head, tenant, since);
          List<Entry> entries =
              new SecretCipher(keyring, head, tenant + "/").encrypt(change.apply(missed));
          if (entries.isEmpty()) {
            return missed.revision();
          }
          session.updateEach(
              "DELETE FROM @tenant_entries WHERE tenant = ? AND kind = ? AND name = ?",
              entries,
              entry -> List.of(tenant, entry.kind(), entry.key()));
          session.updateEach(
              "INSERT INTO @tenant_entries (tenant, kind, name, value) VALUES (?, ?, ?, ?)",
              entries.stream().filter(entry -> entry.value() != null).toList(),
              entry -> Arrays.asList(tenant, entry.kind(), entry.key(), entry.value()));
          long revision = EntryTable.advance(session, head);
          session.update(
              "INSERT INTO @tenants (id, revision) VALUES (?, ?) ON CONFLICT (id) DO UPDATE SET revision = excluded.revision",
              tenant,
              revision);
          return revision;
        });
  }

  @Override
  public Changed changedSince(long since) {
    return database.read(
        "read the tenants",
        session -> {
          long revision = schema.head(session).revision();
          boolean complete =
              !EntryTable.isKept(session, since)
                  || !session
                      .texts("SELECT id FROM @head WHERE tenant_removed > ?", since)
                      .isEmpty();
          List<Map.Entry<String, Long>> rows =
              session.query(
                  "SELECT id, revision FROM @tenants WHERE revision > ?",
                  row -> Map.entry(SqlRunner.text(row, "id"), row.getLong("revision")),
                  complete ? 0L : since);
          return new Changed(
              revision,
              rows.stream().collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue)),
              complete);
        });
  }

  /**
   * The calls go last, in batches, since there may be millions. Removing the tenant again finishes
   * that after a crash.
   */
  @Override
  public boolean remove(String tenant) {
    boolean existed =
        database.write(
            "remove a tenant",
            session -> {
              session.update(
                  "UPDATE @head SET tenant_removed = ?",
                  EntryTable.advance(session, schema.lockHead(session)));
              session.update("DELETE FROM @tenant_entries WHERE tenant = ?", tenant);
              long records =
                  session.update(
                      "DELETE FROM @private WHERE kind = ?", TenantStore.privateKind(tenant));
              return session.update("DELETE FROM @tenants WHERE id = ?", tenant) + records > 0;
            });
    deleteCalls.accept(tenant);
    return existed;
  }

  /** The head is locked. */
  static void rotateKey(SqlRunner session, MasterKey old, MasterKey next) throws SQLException {
    record Row(String tenant, Entry secret) {}
    session.updateEach(
        "UPDATE @tenant_entries SET value = ? WHERE tenant = ? AND kind = ? AND name = ?",
        session.query(
            "SELECT * FROM @tenant_entries WHERE kind = ?",
            row -> new Row(SqlRunner.text(row, "tenant"), EntryTable.toEntry(row)),
            Store.SECRET),
        row -> {
          String name = row.tenant + "/" + row.secret.key();
          String text = Keyring.decrypt(old, name, requireNonNull(row.secret.value()));
          return List.of(
              Keyring.encrypt(next, name, text), row.tenant, Store.SECRET, row.secret.key());
        });
  }
}
