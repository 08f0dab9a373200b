package dev.toolrack.jdbc;

import dev.toolrack.Execution;
import dev.toolrack.ExecutionQuery;
import dev.toolrack.StoreException;
import dev.toolrack.Verdict;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;

/** The log of calls. An id begins with its call's time, so a span of time is a span of ids. */
record LogTable(Database database, Schema schema) {
  /** The most rows in one transaction, since in SQLite every change waits for it. */
  static final int BATCH = 1000;

  private static final String COLUMNS =
      "id, started_ms, duration_ns, argument_bytes, result_bytes, verdict, tool, caller, toolset,"
          + " connector, arguments, result, diagnostics, parent_id, tenant, approval_id, decided_by";

  /** The last time that the 48 bits of a version 7 UUID can hold. */
  private static final Instant END_OF_IDS = Instant.ofEpochMilli((1L << 48) - 1);

  /** The database would not take some record of a batch, though it is in working order. */
  static final class RejectedException extends RuntimeException {
    private final String reason;

    RejectedException(String reason) {
      super(reason, null, false, false);
      this.reason = reason;
    }

    StoreException failure() {
      return Database.failure("write the log", reason);
    }
  }

  /**
   * A batch may be sent twice, if the answer to its commit was lost. The format is not checked, so
   * that a node goes on logging while newer ones take over.
   */
  void insert(List<Execution> batch) {
    database.writeEvenIfClosed(
        "write the log",
        session -> {
          try {
            session.updateEach(
                "INSERT INTO @log ("
                    + COLUMNS
                    + ") VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING",
                batch,
                LogTable::toRow);
            return true;
          } catch (ArithmeticException e) {
            throw new RejectedException("a record's time or duration is out of range.");
          } catch (SQLException e) {
            if (session.dialect().isRejection(e)) {
              throw new RejectedException(Database.reason(e));
            }
            throw e;
          }
        });
  }

  /** Leaves a gap between two batches. SQLite has no queue for its lock, so others need one. */
  static void letOthersWrite() {
    LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(2));
  }

  List<Execution> find(ExecutionQuery query) {
    Filter filter = Filter.of(query);
    return database.read(
        "read the log",
        session -> {
          schema.head(session);
          return List.copyOf(session.query(filter.sql(), LogTable::fromRow, filter.parameters()));
        });
  }

  long deleteBefore(Instant time) {
    return deleteBelow(firstIdAt(time));
  }

  long deleteAllButLast(long count) {
    String sql = "SELECT id FROM @log ORDER BY id DESC LIMIT 1 OFFSET ?";
    List<String> oldestKept =
        database.read("prune the log", session -> session.texts(sql, count - 1));
    return oldestKept.isEmpty() ? 0 : deleteBelow(UUID.fromString(oldestKept.get(0)));
  }

  void deleteOf(String tenant) {
    delete("tenant = ?", tenant);
  }

  private long deleteBelow(UUID id) {
    return delete("id < ?", id);
  }

  private long delete(String condition, Object value) {
    String sql =
        "DELETE FROM @log WHERE id IN (SELECT id FROM @log WHERE "
            + condition
            + " ORDER BY id LIMIT ?)";
    long total = 0;
    while (true) {
      int deleted =
          database.write(
              "prune the log",
              session -> {
                schema.head(session);
                return session.update(sql, value, BATCH);
              });
      total += deleted;
      if (deleted < BATCH) {
        return total;
      }
      letOthersWrite();
    }
  }

  /** Returns an id below those of all calls that began at this time or later, and above others. */
  private static UUID firstIdAt(Instant time) {
    if (time.isBefore(Instant.EPOCH)) {
      return new UUID(0, 0);
    }
    Instant roundedUp = time.isBefore(END_OF_IDS) ? time.plusNanos(999_999) : END_OF_IDS;
    return new UUID(roundedUp.toEpochMilli() << 16, 0);
  }

  private static List<?> toRow(Execution call) {
    return Arrays.asList(
        UUID.fromString(call.id()),
        call.time().toEpochMilli(),
        call.duration().toNanos(),
        call.argumentBytes(),
        call.resultBytes(),
        call.verdict().name(),
        call.tool(),
        call.caller(),
        call.toolset().orElse(null),
        call.connector().orElse(null),
        call.arguments().orElse(null),
        call.result().orElse(null),
        call.diagnostics().orElse(null),
        call.parentId().orElse(null),
        call.tenant().orElse(null),
        call.approvalId().orElse(null),
        call.decidedBy().orElse(null));
  }

  private static Execution fromRow(ResultSet row) throws SQLException {
    return Execution.builder(row.getString("id"), Instant.ofEpochMilli(row.getLong("started_ms")))
        .duration(Duration.ofNanos(row.getLong("duration_ns")))
        .argumentBytes(row.getLong("argument_bytes"))
        .resultBytes(row.getLong("result_bytes"))
        .verdict(Verdict.valueOf(row.getString("verdict")))
        .tool(SqlRunner.text(row, "tool"))
        .caller(SqlRunner.text(row, "caller"))
        .toolset(SqlRunner.textOrNull(row, "toolset"))
        .connector(SqlRunner.textOrNull(row, "connector"))
        .arguments(SqlRunner.textOrNull(row, "arguments"))
        .result(SqlRunner.textOrNull(row, "result"))
        .diagnostics(SqlRunner.textOrNull(row, "diagnostics"))
        .parentId(SqlRunner.textOrNull(row, "parent_id"))
        .tenant(SqlRunner.textOrNull(row, "tenant"))
        .approvalId(SqlRunner.textOrNull(row, "approval_id"))
        .decidedBy(SqlRunner.textOrNull(row, "decided_by"))
        .build();
  }

  /** A query in SQL, worded so that it matches the indexes. */
  static final class Filter {
    private final List<String> conditions = new ArrayList<>();
    private final List<Object> parameters = new ArrayList<>();

    static Filter of(ExecutionQuery query) {
      Filter filter = new Filter();
      query.tenant().ifPresent(tenant -> filter.add("tenant = ?", tenant));
      query.tool().ifPresent(tool -> filter.name("tool", tool));
      query.caller().ifPresent(caller -> filter.name("caller", caller));
      query.verdict().ifPresent(filter::verdict);
      query.since().ifPresent(time -> filter.add("id >= ?", firstIdAt(time)));
      // One upper bound, since SQLite would seek by either and step over the rest.
      Stream.concat(
              query.until().map(time -> firstIdAt(time).toString()).stream(),
              query.olderThan().stream())
          .min(String::compareTo)
          .ifPresent(id -> filter.add("id < ?", UUID.fromString(id)));
      filter.parameters.add(query.limit());
      return filter;
    }

    private void name(String column, String name) {
      String start = "substr(%s, 1, " + Schema.INDEXED_CHARS + ")";
      add(start.replace("%s", column) + " = " + start.replace("%s", "?"), name);
      // Only when needed: PostgreSQL would take it for a second, independent filter.
      if (StoredText.escape(name).length() >= Schema.INDEXED_CHARS) {
        add(column + " = ?", name);
      }
    }

    private void verdict(Verdict verdict) {
      add(
          verdict == Verdict.OK ? "verdict = ?" : "verdict = ? AND verdict <> 'OK'",
          verdict.name());
    }

    private void add(String condition, Object parameter) {
      conditions.add(condition);
      parameters.add(parameter);
    }

    String sql() {
      String where = conditions.isEmpty() ? "" : " WHERE " + String.join(" AND ", conditions);
      return "SELECT " + COLUMNS + " FROM @log" + where + " ORDER BY id DESC LIMIT ?";
    }

    Object[] parameters() {
      return parameters.toArray();
    }
  }
}
