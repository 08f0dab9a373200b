package dev.toolrack.benchmarks;

import dev.toolrack.Tool;
import dev.toolrack.ToolResult;
import dev.toolrack.ToolView;
import dev.toolrack.Toolrack;
import dev.toolrack.Verdict;
import dev.toolrack.jdbc.JdbcStore;
import dev.toolrack.jdbc.MasterKey;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * The log of a SQLite store with the default settings, in a heap of 256 MB, when calls come faster
 * than it is written and when the database is locked. Every call that runs must have a record.
 */
public final class LogUnderLoad {
  private static final int FLOOD = 200_000;
  private static final int LOCKED_SECONDS = 60;
  private static final int CALLS_A_SECOND = 1000;
  private static final int LARGE_CALLS = 20_000;

  private final AtomicInteger runs = new AtomicInteger();
  private final Path file;

  private LogUnderLoad(Path file) {
    this.file = file;
  }

  static void measure(Report report) throws Exception {
    SmallHeap.run(LogUnderLoad.class)
        .forEach(
            (what, value) -> {
              String[] nameAndUnit = what.split(";", 2);
              report.figure(nameAndUnit[0], value, nameAndUnit[1]);
            });
  }

  /** Prints each figure, with its unit after a semicolon. */
  public static void main(String[] args) throws Exception {
    check(false, LogUnderLoad::flood);
    check(false, LogUnderLoad::outage);
    check(true, LogUnderLoad::outageWithLargeRecords);
  }

  @FunctionalInterface
  private interface Load {
    void apply(LogUnderLoad run, ToolView view) throws Exception;
  }

  private static void check(boolean logPayloads, Load load) throws Exception {
    Path file = Files.createTempFile(Path.of("benchmarks", "target"), "load", ".db");
    try {
      LogUnderLoad run = new LogUnderLoad(file);
      try (Toolrack rack = run.open(logPayloads)) {
        load.apply(run, rack.view());
      }
      long logged = run.logged();
      Measurement.check(logged == run.runs.get(), logged + " records of " + run.runs + " calls");
    } finally {
      Files.delete(file);
    }
  }

  private Toolrack open(boolean logPayloads) {
    JdbcStore store = JdbcStore.open(file, MasterKey.generate());
    Toolrack rack = Toolrack.builder().store(store).logPayloads(logPayloads).build();
    rack.tools()
        .register(
            Tool.builder("work").build(),
            call -> {
              int run = runs.incrementAndGet();
              if (!logPayloads) {
                return ToolResult.text("done");
              }
              String text = "語".repeat(8000) + run;
              call.diagnostic(text);
              return ToolResult.text(text);
            });
    return rack;
  }

  private void flood(ToolView view) {
    long start = System.nanoTime();
    for (int i = 0; i < FLOOD; i++) {
      expectOk(view.call("work", "{}"));
    }
    SmallHeap.print("200,000 quick calls, all logged;s", (System.nanoTime() - start) / 1e9);
  }

  private void outage(ToolView view) throws SQLException, InterruptedException {
    long longest = 0;
    try (Connection lock = connect();
        Statement statement = lock.createStatement()) {
      statement.execute("BEGIN IMMEDIATE");
      long start = System.nanoTime();
      for (long i = 0; i < LOCKED_SECONDS * CALLS_A_SECOND; i++) {
        TimeUnit.NANOSECONDS.sleep(start + i * 1_000_000_000 / CALLS_A_SECOND - System.nanoTime());
        long began = System.nanoTime();
        expectOk(view.call("work", "{}"));
        longest = Math.max(longest, System.nanoTime() - began);
      }
    }
    SmallHeap.print("locked for 60 s, all 60,000 logged: the longest call;ms", longest / 1e6);
  }

  private void outageWithLargeRecords(ToolView view) throws SQLException {
    try (Connection lock = connect();
        Statement statement = lock.createStatement()) {
      statement.execute("BEGIN IMMEDIATE");
      for (int i = 0; i < LARGE_CALLS; i++) {
        ToolResult result = view.call("work", "{}");
        Measurement.check(!result.isError() || result.verdict() == Verdict.LIMIT_EXCEEDED, result);
      }
    }
    SmallHeap.print("locked, with records of 32 KB: run and logged;calls", runs.get());
    SmallHeap.print("locked, with records of 32 KB: refused;calls", LARGE_CALLS - runs.get());
  }

  private static void expectOk(ToolResult result) {
    Measurement.check(!result.isError(), result);
  }

  private long logged() throws SQLException {
    try (Connection connection = connect();
        Statement statement = connection.createStatement();
        ResultSet count = statement.executeQuery("SELECT count(*) FROM toolrack_log")) {
      count.next();
      return count.getLong(1);
    }
  }

  private Connection connect() throws SQLException {
    return DriverManager.getConnection("jdbc:sqlite:" + file);
  }
}
