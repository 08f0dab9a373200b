package dev.toolrack.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.util.Locale;

/** One request to loopback on a socket of its own, which sends and reads only when told to. */
final class SocketRequest implements AutoCloseable {
  /** A response, whole. */
  record Answer(int status, boolean hasRetryAfter, String body) {
    boolean isBusy() {
      return status == 503 && hasRetryAfter;
    }

    @Override
    public String toString() {
      return status + " " + body.substring(0, Math.min(body.length(), 300));
    }
  }

  private final Socket socket = new Socket();
  private final InputStream in;
  private final byte[] body;
  private int sent;

  /** Connects, and sends the head. */
  SocketRequest(int port, String methodAndPath, String key, byte[] body) throws IOException {
    this.body = body;
    socket.setReceiveBufferSize(64 << 10);
    socket.setSoTimeout(120_000);
    socket.connect(new InetSocketAddress(InetAddress.getLoopbackAddress(), port));
    in = new BufferedInputStream(socket.getInputStream());
    String head =
        String.join(
            "\r\n",
            methodAndPath + " HTTP/1.1",
            "Host: localhost",
            "X-API-Key: " + key,
            "Content-Type: application/json",
            "Accept: application/json",
            "Content-Length: " + body.length,
            "\r\n");
    socket.getOutputStream().write(head.getBytes(UTF_8));
  }

  /** Sends the body up to a length. */
  SocketRequest sendUpTo(int length) throws IOException {
    socket.getOutputStream().write(body, sent, length - sent);
    sent = length;
    return this;
  }

  SocketRequest sendAll() throws IOException {
    return sendUpTo(body.length);
  }

  boolean isAnswered() throws IOException {
    return in.available() > 0;
  }

  /** Reads the response, and hangs up. */
  Answer answer() throws IOException {
    try (socket) {
      int status = Integer.parseInt(line().split(" ", 3)[1]);
      int length = 0;
      boolean hasRetryAfter = false;
      for (String line = line(); !line.isEmpty(); line = line()) {
        hasRetryAfter |= line.startsWith("retry-after:");
        if (line.startsWith("content-length:")) {
          length = Integer.parseInt(line.split(":", 2)[1].strip());
        }
      }
      byte[] bytes = in.readNBytes(length);
      Measurement.check(bytes.length == length, "an answer that was cut short");
      return new Answer(status, hasRetryAfter, new String(bytes, UTF_8));
    }
  }

  private String line() throws IOException {
    StringBuilder line = new StringBuilder();
    for (int c = in.read(); c != '\n'; c = in.read()) {
      if (c < 0) {
        throw new EOFException("the server closed the connection");
      }
      line.append((char) c);
    }
    return line.toString().strip().toLowerCase(Locale.ROOT);
  }

  @Override
  public void close() throws IOException {
    socket.close();
  }
}
