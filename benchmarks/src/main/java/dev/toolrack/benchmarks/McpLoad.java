package dev.toolrack.benchmarks;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.fasterxml.jackson.databind.JsonNode;
import dev.toolrack.json.Json;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Keeps one call in flight on each of 16 loopback connections for a fixed time. Each call has its
 * own id and query, and every answer must carry both. It shares the cores with the server, so it is
 * one thread that does little else.
 */
final class McpLoad {
  static final String HANDSHAKE = "2025-11-25";
  static final String STATELESS = "2026-07-28";

  private static final int CONNECTIONS = 16;
  private static final long PATIENCE_MILLIS = 30_000;
  private static final String LENGTH = "\r\ncontent-length:";

  private final McpProcess server;
  private final String revision;
  private long calls;

  McpLoad(McpProcess server, String revision) {
    this.server = server;
    this.revision = revision;
  }

  String revision() {
    return revision;
  }

  /** Returns the calls answered in a second. */
  double run(Duration length) throws IOException {
    List<Connection> connections = new ArrayList<>();
    try (Selector selector = Selector.open()) {
      for (int i = 0; i < CONNECTIONS; i++) {
        Connection connection = new Connection();
        connections.add(connection);
        connection.shakeHands();
        connection
            .channel
            .configureBlocking(false)
            .register(selector, SelectionKey.OP_READ, connection);
      }
      long before = calls;
      long start = System.nanoTime();
      for (Connection connection : connections) {
        connection.call();
      }
      for (int busy = CONNECTIONS; busy > 0; selector.selectedKeys().clear()) {
        Measurement.check(selector.select(PATIENCE_MILLIS) > 0, "none came");
        boolean more = System.nanoTime() - start < length.toNanos();
        for (SelectionKey key : selector.selectedKeys()) {
          Connection connection = (Connection) key.attachment();
          String body = connection.read();
          if (body != null) {
            connection.check(body);
            if (more) {
              connection.call();
            } else {
              busy--;
            }
          }
        }
      }
      return (calls - before) * 1e9 / (System.nanoTime() - start);
    } finally {
      for (Connection connection : connections) {
        connection.channel.close();
      }
    }
  }

  private final class Connection {
    final SocketChannel channel =
        SocketChannel.open(new InetSocketAddress(InetAddress.getLoopbackAddress(), server.port()));
    private final ByteBuffer in = ByteBuffer.allocate(16_384);
    private String headers =
        "POST /mcp HTTP/1.1\r\nHost: 127.0.0.1:"
            + server.port()
            + "\r\nContent-Type: application/json\r\nAccept: application/json, text/event-stream"
            + "\r\nMCP-Protocol-Version: "
            + revision
            + "\r\n"
            + server.headers();
    private String meta = "";
    private String head = "";
    private long id;

    Connection() throws IOException {
      channel.setOption(StandardSocketOptions.TCP_NODELAY, true);
    }

    void shakeHands() throws IOException {
      String client = "{\"name\":\"load\",\"version\":\"1\"}";
      if (revision.equals(STATELESS)) {
        headers += "Mcp-Method: tools/call\r\nMcp-Name: " + McpServers.TOOL + "\r\n";
        meta =
            ",\"_meta\":{\"io.modelcontextprotocol/protocolVersion\":\""
                + revision
                + "\",\"io.modelcontextprotocol/clientInfo\":"
                + client
                + ",\"io.modelcontextprotocol/clientCapabilities\":{}}";
        return;
      }
      exchange(
          "{\"jsonrpc\":\"2.0\",\"id\":0,\"method\":\"initialize\",\"params\":{\"protocolVersion\":\""
              + revision
              + "\",\"capabilities\":{},\"clientInfo\":"
              + client
              + "}}");
      Matcher session = Pattern.compile("(?i)mcp-session-id:.*\r\n").matcher(head);
      headers += session.find() ? session.group() : "";
      exchange("{\"jsonrpc\":\"2.0\",\"method\":\"notifications/initialized\"}");
    }

    private void exchange(String message) throws IOException {
      send(message);
      String body;
      do {
        body = read();
      } while (body == null);
      Measurement.check(head.startsWith("HTTP/1.1 20") && !body.contains("\"error\""), head + body);
    }

    void call() throws IOException {
      id = ++calls;
      send(
          "{\"jsonrpc\":\"2.0\",\"id\":"
              + id
              + ",\"method\":\"tools/call\",\"params\":{\"name\":\""
              + McpServers.TOOL
              + "\",\"arguments\":"
              + Payloads.SEARCH.replace("wireless headphones", "headphones" + id)
              + meta
              + "}}");
    }

    private void send(String message) throws IOException {
      ByteBuffer out =
          ByteBuffer.wrap(
              (headers + "Content-Length: " + message.length() + "\r\n\r\n" + message)
                  .getBytes(ISO_8859_1));
      channel.write(out);
      Measurement.check(!out.hasRemaining(), "the server stopped reading");
    }

    /** Returns the body of the response once all of it has come. */
    @Nullable String read() throws IOException {
      Measurement.check(
          channel.read(in) >= 0 && in.hasRemaining(),
          "the connection closed, or the answer is too long");
      String text = new String(in.array(), 0, in.position(), ISO_8859_1);
      int start = text.indexOf("\r\n\r\n") + 4;
      if (start < 4) {
        return null;
      }
      head = text.substring(0, start);
      int at = head.toLowerCase(Locale.ROOT).indexOf(LENGTH);
      String body;
      if (at >= 0) {
        int length =
            Integer.parseInt(
                head.substring(at + LENGTH.length(), head.indexOf('\r', at + 2)).strip());
        body = text.length() - start < length ? null : text.substring(start);
      } else {
        body = text.endsWith("\r\n0\r\n\r\n") ? unchunk(text, start) : null;
      }
      if (body != null) {
        in.clear();
      }
      return body;
    }

    void check(String body) {
      JsonNode answer = Json.parse(body.substring(Math.max(0, body.indexOf('{'))));
      JsonNode result = answer.path("result");
      String text = result.path("content").path(0).path("text").asText();
      Measurement.check(
          head.startsWith("HTTP/1.1 200")
              && answer.path("id").asLong() == id
              && !result.path("isError").asBoolean()
              && text.equals(McpServers.answer("headphones" + id)),
          body);
    }
  }

  private static String unchunk(String text, int start) {
    StringBuilder body = new StringBuilder();
    for (int at = start; at < text.length(); ) {
      int data = text.indexOf("\r\n", at) + 2;
      int end = data + Integer.parseInt(text, at, data - 2, 16);
      body.append(text, data, end);
      at = end + 2;
    }
    return body.toString();
  }
}
