package dev.toolrack.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;

/** A throw-away PgBouncer on loopback, in transaction mode, before a test's cluster. */
final class PgBouncer implements AutoCloseable {
  private final Cluster cluster;
  private final int port;
  private final Process process;

  /** Skips the test if PgBouncer is not installed, or in CI fails it. */
  PgBouncer(Cluster cluster, Path folder) throws IOException {
    String program = program().toString();
    this.cluster = cluster;
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      port = free.getLocalPort();
    }
    Path users =
        Files.writeString(folder.resolve("users"), "\"toolrack\" \"" + cluster.password() + "\"\n");
    // Taking turns among the servers makes a client meet another at once.
    String settings =
        """
        [databases]
        * = host=127.0.0.1 port=%s
        [pgbouncer]
        listen_addr = 127.0.0.1
        listen_port = %s
        unix_socket_dir =
        auth_type = md5
        auth_file = %s
        pool_mode = transaction
        default_pool_size = 3
        server_round_robin = 1
        """
            .formatted(cluster.port(), port, users);
    if (System.getProperty("user.name").equals("root")) { // PgBouncer does not run as root.
      settings += "user = nobody\n";
      Files.setAttribute(folder, "unix:uid", 65534);
    }
    Path file = Files.writeString(folder.resolve("pgbouncer.ini"), settings);
    File log = folder.resolve("pgbouncer.log").toFile();
    process =
        new ProcessBuilder(program, file.toString())
            .redirectErrorStream(true)
            .redirectOutput(log)
            .start();
    try {
      Racks.eventually(() -> assertThat(log).content().contains("process up"));
    } catch (AssertionError e) {
      close();
      throw e;
    }
  }

  private static Path program() {
    Optional<Path> found =
        Stream.of(
                (System.getenv("PATH") + File.pathSeparator + "/usr/sbin")
                    .split(File.pathSeparator))
            .map(bin -> Path.of(bin, "pgbouncer"))
            .filter(Files::isExecutable)
            .findFirst();
    String why = "PgBouncer is not installed: no pgbouncer on the PATH or in /usr/sbin";
    if ("true".equals(System.getenv("CI"))) {
      assertThat(found).as(why).isPresent();
    }
    assumeTrue(found.isPresent(), why);
    return found.orElseThrow();
  }

  String url(String database) {
    return cluster.url(database).replace(":" + cluster.port() + "/", ":" + port + "/");
  }

  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }
}
