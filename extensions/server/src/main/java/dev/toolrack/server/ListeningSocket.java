package dev.toolrack.server;

import io.vertx.core.Deployable;
import io.vertx.core.DeploymentOptions;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.VertxOptions;
import io.vertx.core.file.FileSystemOptions;
import io.vertx.core.http.HttpConnection;
import io.vertx.core.http.HttpServer;
import io.vertx.core.http.HttpServerOptions;
import io.vertx.core.net.SocketAddress;
import java.io.IOException;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.net.InetAddress;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/** The listening socket, its connections and the event loops that serve them. */
final class ListeningSocket implements AutoCloseable {
  private static final Logger LOG = System.getLogger("dev.toolrack.server");

  /** Longer than the minute for which load balancers reuse a connection. */
  private static final int IDLE_SECONDS = 120;

  /** Half the cores are left for the tools. */
  private final int loops = Math.max(1, Runtime.getRuntime().availableProcessors() / 2);

  private final Vertx vertx =
      Vertx.vertx(
          new VertxOptions()
              .setEventLoopPoolSize(loops)
              .setFileSystemOptions(
                  new FileSystemOptions()
                      .setClassPathResolvingEnabled(false)
                      .setFileCachingEnabled(false)));
  private final List<HttpServer> servers = new CopyOnWriteArrayList<>();
  private final ConnectionLimit connections;

  ListeningSocket(ConnectionLimit connections) {
    this.connections = connections;
  }

  /**
   * Binds and returns the port.
   *
   * @throws IOException if the TLS files are not usable
   * @throws CompletionException around whatever else prevented it
   */
  int listen(@Nullable TlsFiles tls, InetAddress address, int port, Router router)
      throws IOException {
    String host = address.getHostAddress();
    // With a plain port 0, each event loop would get a port of its own.
    SocketAddress socket =
        port == 0
            ? SocketAddress.sharedRandomPort(1, host)
            : SocketAddress.inetSocketAddress(port, host);
    HttpServerOptions options =
        new HttpServerOptions()
            .setSsl(tls != null)
            .setKeyCertOptions(tls == null ? null : tls.checked(vertx))
            .setIdleTimeout(IDLE_SECONDS)
            .setHttp2ClearTextEnabled(false)
            .setPerFrameWebSocketCompressionSupported(false)
            .setPerMessageWebSocketCompressionSupported(false);
    Deployable oneLoop =
        context ->
            vertx
                .createHttpServer(options)
                .connectionHandler(this::count)
                .exceptionHandler(e -> LOG.log(Level.DEBUG, "A connection failed", e))
                .requestHandler(router)
                .listen(socket)
                .onSuccess(servers::add);
    join(vertx.deployVerticle(() -> oneLoop, new DeploymentOptions().setInstances(loops)));
    return servers.get(0).actualPort();
  }

  private void count(HttpConnection connection) {
    connection.exceptionHandler(e -> LOG.log(Level.DEBUG, "A connection failed", e));
    connections.opened(connection);
  }

  /** Stops accepting, and closes each connection once it has no request or the time has passed. */
  void stopAccepting(Duration grace) {
    servers.forEach(server -> server.shutdown(grace));
  }

  @Override
  public void close() {
    join(vertx.close());
  }

  private static void join(Future<?> future) {
    future.toCompletionStage().toCompletableFuture().join();
  }
}
