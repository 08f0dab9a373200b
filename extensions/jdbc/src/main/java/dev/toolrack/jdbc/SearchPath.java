package dev.toolrack.jdbc;

import dev.toolrack.StoreException;
import java.lang.System.Logger.Level;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * Finds the PostgreSQL schema of a store: the first that the search path names, whatever later ones
 * hold. {@code "$user"} is on every path by default and names nothing, so a store in {@code public}
 * stays in use when its user is given a schema.
 */
final class SearchPath {
  private static final Pattern ENTRY = Pattern.compile("\"((?:[^\"]|\"\")*+)\"|([^,\\s]+)");
  private static final Pattern FOLDED = Pattern.compile("[A-Z]");
  private static final String USER = "$user";

  private SearchPath() {}

  /** Returns the schema that has the table, among those that may hold this connection's store. */
  static Optional<String> find(SqlRunner session, String table) throws SQLException {
    List<String> holders = holders(session, table);
    return candidates(session).stream().filter(holders::contains).findFirst();
  }

  /** A host that meant the other store should learn why its new one is empty. */
  static void warnIfHiding(SqlRunner session, String table) throws SQLException {
    for (String other : holders(session, table)) {
      System.getLogger("dev.toolrack")
          .log(
              Level.WARNING,
              "Creating a store in the schema %s. To use the one in %s, set currentSchema=%s."
                  .formatted(candidates(session).get(0), other, other));
    }
  }

  private static List<String> holders(SqlRunner session, String table) throws SQLException {
    return session.texts(
        "SELECT schemaname FROM pg_catalog.pg_tables"
            + " WHERE tablename = ? AND schemaname = ANY (current_schemas(false))",
        table);
  }

  private static List<String> candidates(SqlRunner session) throws SQLException {
    List<String> usable = session.texts("SELECT unnest(current_schemas(false))");
    List<String> path =
        ENTRY
            .matcher(session.texts("SHOW search_path").get(0))
            .results()
            .map(SearchPath::name)
            .filter(name -> !name.startsWith("pg_"))
            .toList();
    Optional<String> named = path.stream().filter(name -> !name.equals(USER)).findFirst();
    if (named.isEmpty()) {
      return usable;
    }
    // The cast cuts a long name as PostgreSQL does.
    int position = usable.indexOf(session.texts("SELECT CAST(? AS name)", named.get()).get(0));
    if (position >= 0) {
      return usable.subList(0, position + 1);
    }
    List<String> own = session.texts("SELECT current_user");
    if (path.get(0).equals(USER) && usable.containsAll(own)) {
      return own;
    }
    // PostgreSQL would skip it, and so open the store of the next schema.
    throw new StoreException(
        "the schema "
            + named.get()
            + " does not exist, or this user may not use it. Create it, or take it off the search"
            + " path.",
        null);
  }

  private static String name(MatchResult entry) {
    String quoted = entry.group(1);
    return quoted != null
        ? quoted.replace("\"\"", "\"")
        : FOLDED.matcher(entry.group(2)).replaceAll(m -> m.group().toLowerCase(Locale.ROOT));
  }
}
