package dev.toolrack.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.toolrack.json.Json;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.SocketException;
import java.net.URI;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;

/**
 * One HTTP exchange on a socket of its own, so that a test decides every byte and when to hang up.
 */
final class Raw implements AutoCloseable {
  private static final String META =
      "'_meta':{'io.modelcontextprotocol/protocolVersion':'2026-07-28','io.modelcontextprotocol/clientCapabilities':{}}";

  private final URI uri;
  private final Map<String, String> sent = new LinkedHashMap<>();
  private final Map<String, String> received = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
  private final StringBuilder unread = new StringBuilder();
  private String method = "POST";
  private String body;
  private Socket socket;
  private InputStream in;
  private int searched;
  private int status;
  private boolean ended;

  Raw(URI uri, String singleQuotedBody) {
    this.uri = uri;
    this.body = singleQuotedBody.replace('\'', '"');
    with("Host", uri.getAuthority())
        .with("Content-Type", "application/json")
        .with("Accept", "application/json, text/event-stream");
  }

  static JsonNode json(String singleQuoted) {
    return Json.parse(singleQuoted.replace('\'', '"'));
  }

  static Raw older(URI uri, String method, String params) {
    return new Raw(
            uri, "{'jsonrpc':'2.0','id':1,'method':'" + method + "','params':{" + params + "}}")
        .with("MCP-Protocol-Version", "2025-11-25");
  }

  static Raw olderCall(URI uri, String tool, String session) {
    return older(uri, "tools/call", "'name':'" + tool + "'").with("Mcp-Session-Id", session);
  }

  static Raw cancel(URI uri, String session) {
    return new Raw(
            uri, "{'jsonrpc':'2.0','method':'notifications/cancelled','params':{'requestId':1}}")
        .with("Mcp-Session-Id", session);
  }

  static Raw stateless(URI uri, String method, String params) {
    return older(uri, method, META + (params.isEmpty() ? "" : "," + params))
        .with("MCP-Protocol-Version", "2026-07-28")
        .with("Mcp-Method", method);
  }

  static Raw call(URI uri, String tool, String arguments) {
    return stateless(uri, "tools/call", "'name':'" + tool + "','arguments':" + arguments)
        .with("Mcp-Name", tool);
  }

  static Raw listen(URI uri) {
    return stateless(uri, "subscriptions/listen", "'notifications':{'toolsListChanged':true}");
  }

  static Raw bodiless(String method, URI uri) {
    Raw raw = new Raw(uri, "");
    raw.method = method;
    return raw;
  }

  /** Sets a header, or leaves it out for null. */
  Raw with(String header, String value) {
    sent.put(header, value);
    return this;
  }

  Raw withProgress() {
    body = body.replace("\"_meta\":{", "\"_meta\":{\"progressToken\":1,");
    return this;
  }

  Raw send() throws IOException {
    return sendAllBut(0);
  }

  /** Declares the whole body, and holds back its last characters. */
  Raw sendAllBut(int withheld) throws IOException {
    byte[] bytes = body.getBytes(UTF_8);
    if (!sent.containsKey("Transfer-Encoding")) {
      sent.putIfAbsent("Content-Length", Integer.toString(bytes.length));
    }
    StringBuilder head = new StringBuilder(method + " " + uri.getRawPath() + " HTTP/1.1\r\n");
    sent.forEach((name, value) -> head.append(value == null ? "" : name + ": " + value + "\r\n"));
    socket = new Socket();
    socket.setReceiveBufferSize(16_384);
    socket.setSoTimeout(60_000);
    socket.connect(new InetSocketAddress(uri.getHost(), uri.getPort()));
    in = new BufferedInputStream(socket.getInputStream());
    write(head + "\r\n" + body.substring(0, Math.max(0, body.length() - withheld)));
    return this;
  }

  void endOutputAndAwaitClose() throws IOException {
    socket.shutdownOutput();
    try {
      in.readAllBytes();
    } catch (SocketException reset) {
      // That is a close too.
    }
  }

  boolean isAnswered() throws IOException {
    return in.available() > 0;
  }

  void write(String text) throws IOException {
    socket.getOutputStream().write(text.getBytes(UTF_8));
  }

  String line() throws IOException {
    StringBuilder line = new StringBuilder();
    for (int c = in.read(); c != '\n'; c = in.read()) {
      if (c < 0) {
        throw new EOFException();
      }
      line.append((char) c);
    }
    return line.toString().strip();
  }

  int status() throws IOException {
    if (socket == null) {
      send();
    }
    if (status == 0) {
      status = Integer.parseInt(line().split(" ")[1]);
      for (String line = line(); !line.isEmpty(); line = line()) {
        received.put(line.split(":", 2)[0], line.split(":", 2)[1].strip());
      }
    }
    return status;
  }

  String header(String name) throws IOException {
    status();
    return received.get(name);
  }

  /** Returns the next message, whether the response is JSON or events, or null at its end. */
  JsonNode next() throws IOException {
    if (header("Transfer-Encoding") == null && !ended) {
      ended = true;
      unread.append(new String(in.readNBytes(Integer.parseInt(header("Content-Length"))), UTF_8));
      if (String.valueOf(header("Content-Type")).matches("application/(problem\\+)?json.*")) {
        return Json.parse(unread.toString());
      }
    }
    while (true) {
      int end = unread.indexOf("\n", searched);
      searched = end < 0 ? unread.length() : 0;
      if (end >= 0) {
        String line = unread.substring(0, end);
        unread.delete(0, end + 1);
        if (line.startsWith("data: ")) {
          return Json.parse(line.substring(6));
        }
      } else if (ended) {
        return null;
      } else {
        // Jetty holds back the line break after a chunk until it sends the next.
        String header = line();
        int size = Integer.parseInt(header.isEmpty() ? line() : header, 16);
        unread.append(new String(in.readNBytes(size), UTF_8));
        ended = size == 0;
      }
    }
  }

  /** Reads the one answer, expects its status, and hangs up. */
  JsonNode answer(int expected) throws IOException {
    try (Raw self = this) {
      JsonNode answer = next();
      assertThat(status).as("%s", answer).isEqualTo(expected);
      return answer;
    }
  }

  int statusOnly() throws IOException {
    try (Raw self = this) {
      return status();
    }
  }

  String text() throws IOException {
    return answer(200).at("/result/content/0/text").asText();
  }

  @Override
  public void close() throws IOException {
    socket.close();
  }
}
