package dev.toolrack.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.toolrack.Caller;
import dev.toolrack.oauth.OAuth;
import dev.toolrack.oauth.SignInException;
import java.io.IOException;
import java.io.OutputStream;
import java.net.BindException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Listens on loopback for the browser of the one user of this process, and finishes its sign-ins.
 */
final class LoopbackCallback implements AutoCloseable {
  /** Many providers want the port to be registered, so it is not left to chance. */
  static final int USUAL_PORT = 8765;

  private static final String PATH = "/oauth/callback";

  private final HttpServer server;
  private final OAuth oauth;
  private final Caller user;
  private final CompletableFuture<String> first = new CompletableFuture<>();

  private LoopbackCallback(HttpServer server, OAuth oauth, Caller user) {
    this.server = server;
    this.oauth = oauth;
    this.user = user;
  }

  /** Without a port it takes the usual one or, if that is taken, any. */
  static LoopbackCallback open(OAuth oauth, Caller user, @Nullable Integer port) {
    try {
      InetAddress loopback = InetAddress.getByAddress(new byte[] {127, 0, 0, 1});
      HttpServer server = HttpServer.create();
      try {
        server.bind(new InetSocketAddress(loopback, port == null ? USUAL_PORT : port), 0);
      } catch (BindException taken) {
        if (port != null) {
          server.stop(0);
          throw taken;
        }
        server.bind(new InetSocketAddress(loopback, 0), 0);
      }
      LoopbackCallback callback = new LoopbackCallback(server, oauth, user);
      server.createContext(PATH, callback::answer);
      server.start();
      oauth.callbackAt(callback.url());
      return callback;
    } catch (IOException e) {
      throw new CommandException(
          "cannot listen for the browser: " + e.getMessage() + ". Choose another port.");
    }
  }

  URI url() {
    return URI.create("http://127.0.0.1:" + server.getAddress().getPort() + PATH);
  }

  /** Completes with the name of the secret when the first browser has come, or with why not. */
  CompletableFuture<String> first() {
    return first;
  }

  private void answer(HttpExchange exchange) throws IOException {
    String query = exchange.getRequestURI().getRawQuery();
    if (query == null) {
      send(exchange, 400, "Open the link that Toolrack gave you.");
      return;
    }
    try {
      String secret = oauth.finish(query, user);
      try {
        send(exchange, 200, "You are signed in to " + secret + ". You can close this page.");
      } finally {
        first.complete(secret);
      }
    } catch (SignInException e) {
      try {
        send(exchange, 400, String.valueOf(e.getMessage()));
      } finally {
        first.completeExceptionally(e);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private static void send(HttpExchange exchange, int status, String text) throws IOException {
    byte[] page = text.getBytes(UTF_8);
    exchange.getResponseHeaders().set("Content-Type", "text/plain; charset=utf-8");
    exchange.sendResponseHeaders(status, page.length);
    try (OutputStream body = exchange.getResponseBody()) {
      body.write(page);
    }
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
