package dev.toolrack.jdbc;

import java.lang.reflect.Method;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Keeps PostgreSQL's driver from preparing a statement on the server under a name, which it does
 * for a batch and after five uses. A pooler such as PgBouncer gives each transaction any of its
 * connections, where that name is missing or taken.
 *
 * <p>It is set on each statement, since the connection may be the host's. It uses reflection, since
 * the driver is the host's too.
 */
final class UnnamedStatements {
  private static final ClassValue<Optional<Method>> SETTERS =
      new ClassValue<>() {
        @Override
        protected Optional<Method> computeValue(Class<?> statement) {
          // A pool's wrapper may come from a loader that does not see the driver.
          return Stream.of(
                  statement.getClassLoader(),
                  UnnamedStatements.class.getClassLoader(),
                  Thread.currentThread().getContextClassLoader())
              .flatMap(loader -> setterIn(loader).stream())
              .findFirst();
        }
      };

  private UnnamedStatements() {}

  /** Leaves the statement of any other driver as it is. */
  static void require(Statement statement) throws SQLException {
    Method setter = SETTERS.get(statement.getClass()).orElse(null);
    if (setter != null && statement.isWrapperFor(setter.getDeclaringClass())) {
      try {
        setter.invoke(statement.unwrap(setter.getDeclaringClass()), 0);
      } catch (ReflectiveOperationException e) {
        throw new SQLException("the driver did not accept a prepare threshold of 0", e);
      }
    }
  }

  private static Optional<Method> setterIn(@Nullable ClassLoader loader) {
    try {
      return Optional.of(
          Class.forName("org.postgresql.PGStatement", false, loader)
              .getMethod("setPrepareThreshold", int.class));
    } catch (ReflectiveOperationException absent) {
      return Optional.empty();
    }
  }
}
