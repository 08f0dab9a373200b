package dev.toolrack.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

/** A throw-away PostgreSQL on loopback, started on first use and deleted when the JVM ends. */
public final class Cluster {
  private static final boolean ROOT = System.getProperty("user.name").equals("root");
  private static Cluster shared;

  private final Path programs;
  private final Path folder;
  private final int port;
  private final String password = UUID.randomUUID().toString();
  private final AtomicInteger schemas = new AtomicInteger();
  private boolean running;

  static boolean isInstalled() {
    return programs().isPresent();
  }

  /** Skips the test if PostgreSQL is not installed, or in CI fails it. */
  public static synchronized Cluster get() {
    String why = "PostgreSQL is not installed: no initdb on the PATH or in /usr/lib/postgresql";
    if ("true".equals(System.getenv("CI"))) {
      assertThat(isInstalled()).as(why).isTrue();
    }
    assumeTrue(isInstalled(), why);
    if (shared == null) {
      try {
        shared = new Cluster(programs().orElseThrow());
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    return shared;
  }

  private static Optional<Path> programs() {
    File[] versions = new File("/usr/lib/postgresql").listFiles();
    return Stream.concat(
            Arrays.stream(System.getenv("PATH").split(File.pathSeparator)).map(Path::of),
            Stream.ofNullable(versions).flatMap(Arrays::stream).map(v -> v.toPath().resolve("bin")))
        .filter(bin -> Files.isExecutable(bin.resolve("initdb")))
        .findFirst();
  }

  private Cluster(Path bin) throws IOException {
    programs = bin.resolve("initdb").toRealPath().getParent(); // The PATH may have only a link.
    folder = Files.createTempDirectory("toolrack-postgres");
    Runtime.getRuntime().addShutdownHook(new Thread(this::delete));
    Files.writeString(folder.resolve("password"), password);
    if (ROOT) {
      Files.setAttribute(folder, "unix:uid", 65534);
    }
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      port = free.getLocalPort();
    }
    run("initdb -D data -U toolrack -A md5 --pwfile password -E UTF8 --no-locale --no-sync");
    // The store must override synchronous_commit. Without fsync, only a power cut loses more.
    Files.writeString(
        folder.resolve("data/postgresql.conf"),
        """
        listen_addresses = '127.0.0.1'
        port = %s
        unix_socket_directories = ''
        fsync = off
        synchronous_commit = off
        """
            .formatted(port),
        StandardOpenOption.APPEND);
    start();
  }

  synchronized void start() {
    if (!running) {
      run("pg_ctl -D data -l server.log -w start");
      running = true;
    }
  }

  /** Stops the server as a crash would: what it has not written out is lost. */
  synchronized void crash() {
    run("pg_ctl -D data -m immediate -w stop");
    running = false;
  }

  int port() {
    return port;
  }

  String password() {
    return password;
  }

  Path files() {
    return folder.resolve("data");
  }

  String url(String database) {
    return "jdbc:postgresql://127.0.0.1:%s/%s?user=toolrack&password=%s"
        .formatted(port, database, password);
  }

  /** Returns the URL of a new, empty schema. */
  public String newSchema() {
    String schema = "s" + schemas.incrementAndGet();
    new Place(url("postgres")).execute("CREATE SCHEMA " + schema);
    return url("postgres") + "&currentSchema=" + schema;
  }

  public String dump(String url) {
    String schema = url.substring(url.lastIndexOf('=') + 1);
    return run(
        "pg_dump -h 127.0.0.1 -p %s -U toolrack -O --inserts -n %s postgres"
            .formatted(port, schema));
  }

  private String run(String line) {
    List<String> words = List.of(line.split(" "));
    List<String> command = new ArrayList<>();
    if (ROOT) { // PostgreSQL does not run as root.
      command.addAll(List.of("setpriv", "--reuid=65534", "--regid=65534", "--clear-groups"));
    }
    command.add(programs.resolve(words.get(0)).toString());
    command.addAll(words.subList(1, words.size()));
    ProcessBuilder builder = new ProcessBuilder(command).directory(folder.toFile());
    builder.environment().keySet().removeIf(name -> name.startsWith("PG"));
    builder.environment().put("PGPASSWORD", password);
    try {
      Process process = builder.redirectErrorStream(true).start();
      String output = new String(process.getInputStream().readAllBytes(), UTF_8);
      assertThat(process.onExit().join().exitValue()).as("%s: %s", line, output).isZero();
      return output;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private synchronized void delete() {
    if (running) {
      crash();
    }
    try (Stream<Path> files = Files.walk(folder)) {
      files.sorted(Comparator.reverseOrder()).map(Path::toFile).forEach(File::delete);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
