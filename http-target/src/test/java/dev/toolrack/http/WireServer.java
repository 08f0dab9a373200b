package dev.toolrack.http;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import javax.net.ServerSocketFactory;

/** A loopback HTTP/1.1 server that keeps each request byte for byte and can answer anything. */
public final class WireServer implements AutoCloseable {

  /** A request as it arrived. */
  public record Received(String line, List<String> headerLines, byte[] bytes) {
    public String target() {
      return line.split(" ")[1];
    }

    public String body() {
      return new String(bytes, UTF_8);
    }

    public List<String> header(String name) {
      String prefix = name + ": ";
      return headerLines.stream()
          .filter(header -> header.regionMatches(true, 0, prefix, 0, prefix.length()))
          .map(header -> header.substring(prefix.length()))
          .toList();
    }

    public List<String> headerNames() {
      return headerLines.stream().map(header -> header.split(":")[0]).toList();
    }
  }

  /** What the server does with a request. */
  public interface Reply {
    Reply DROP = (request, socket) -> socket.close();
    Reply SILENCE = (request, socket) -> {};

    void send(Received request, Socket socket) throws IOException, InterruptedException;

    static Reply raw(String text) {
      return (request, socket) -> socket.getOutputStream().write(text.getBytes(ISO_8859_1));
    }

    static Reply of(int status, String body, String... headers) {
      return of(status, body.getBytes(UTF_8), headers);
    }

    static Reply of(int status, byte[] body, String... headers) {
      StringBuilder head = new StringBuilder("HTTP/1.1 " + status + " Status\r\n");
      for (String header : headers) {
        head.append(header).append("\r\n");
      }
      return raw(
          head + "Content-Length: " + body.length + "\r\n\r\n" + new String(body, ISO_8859_1));
    }

    static Reply redirect(int status, String location) {
      return of(status, "", "Location: " + location);
    }

    default Reply then(Reply next) {
      return (request, socket) -> {
        send(request, socket);
        next.send(request, socket);
      };
    }
  }

  private final ServerSocket listener;
  private final Queue<Socket> sockets = new ConcurrentLinkedQueue<>();
  private final Queue<Received> received = new ConcurrentLinkedQueue<>();
  private final Semaphore requests = new Semaphore(0);
  private final Semaphore disconnects = new Semaphore(0);

  /** Closes, since before JDK 25 a reused connection can lose an answer (JDK-8357639). */
  private volatile Reply reply = Reply.of(200, "ok", "Connection: close");

  public WireServer() {
    this(ServerSocketFactory.getDefault());
  }

  WireServer(ServerSocketFactory factory) {
    try {
      listener = factory.createServerSocket(0, 50, InetAddress.getByName("127.0.0.1"));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    spawn(this::accept);
  }

  InetSocketAddress address() {
    return (InetSocketAddress) listener.getLocalSocketAddress();
  }

  public String url() {
    return "http://127.0.0.1:" + listener.getLocalPort();
  }

  /** Gives the replies in turn, and the last one from then on. */
  public void replies(Reply... replies) {
    AtomicInteger next = new AtomicInteger();
    reply =
        (request, socket) ->
            replies[Math.min(next.getAndIncrement(), replies.length - 1)].send(request, socket);
  }

  /** Returns the requests that have arrived since the last time. */
  public List<Received> take() {
    List<Received> taken = List.copyOf(received);
    received.clear();
    return taken;
  }

  public int connections() {
    return sockets.size();
  }

  boolean awaitRequest() throws InterruptedException {
    return requests.tryAcquire(20, TimeUnit.SECONDS);
  }

  boolean awaitDisconnect() throws InterruptedException {
    return disconnects.tryAcquire(20, TimeUnit.SECONDS);
  }

  private void accept() {
    try {
      while (!listener.isClosed()) {
        Socket socket = listener.accept();
        sockets.add(socket);
        spawn(() -> serve(socket));
      }
    } catch (IOException e) {
      if (!listener.isClosed()) {
        throw new UncheckedIOException(e);
      }
    }
  }

  private void serve(Socket socket) {
    try (socket) {
      socket.setTcpNoDelay(true);
      InputStream in = new BufferedInputStream(socket.getInputStream());
      while (!socket.isClosed()) {
        Received request = read(in);
        received.add(request);
        requests.release();
        reply.send(request, socket);
      }
    } catch (IOException | InterruptedException e) {
      disconnects.release();
    }
  }

  private static Received read(InputStream in) throws IOException {
    ByteArrayOutputStream head = new ByteArrayOutputStream();
    for (int lastFour = 0; lastFour != 0x0D0A0D0A; ) {
      int next = in.read();
      if (next < 0) {
        throw new EOFException();
      }
      head.write(next);
      lastFour = lastFour << 8 | next;
    }
    List<String> lines = List.of(head.toString(ISO_8859_1).split("\r?\n|\r"));
    Received headOnly = new Received(lines.get(0), lines.subList(1, lines.size()), new byte[0]);
    int length = headOnly.header("Content-Length").stream().mapToInt(Integer::parseInt).sum();
    return new Received(headOnly.line(), headOnly.headerLines(), in.readNBytes(length));
  }

  private static void spawn(Runnable task) {
    Thread thread = new Thread(task, "wire-server");
    thread.setDaemon(true);
    thread.start();
  }

  @Override
  public void close() throws IOException {
    listener.close();
    for (Socket socket : sockets) {
      socket.close();
    }
  }
}
