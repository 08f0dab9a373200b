package dev.toolrack.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;

/**
 * What one script prints, up to a bound. Each flush goes to the host at once, so the author still
 * gets the output of a script that is killed later.
 */
final class Console extends OutputStream {
  /** Takes each piece of text. */
  interface Sink {
    void accept(String text) throws IOException;
  }

  private final Sink host;
  private final ByteArrayOutputStream pending = new ByteArrayOutputStream();
  private int room = Frame.MAX_TEXT;
  private boolean closed;

  Console(Sink host) {
    this.host = host;
  }

  @Override
  public void write(int value) throws IOException {
    write(new byte[] {(byte) value}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) throws IOException {
    if (closed) {
      return;
    }
    int kept = Math.min(length, room);
    pending.write(bytes, offset, kept);
    room -= kept;
    if (kept < length) {
      close();
      host.accept("\n[output cut after " + Frame.MAX_TEXT + " bytes]");
    }
  }

  @Override
  public void flush() throws IOException {
    if (pending.size() > 0) {
      host.accept(pending.toString(UTF_8));
      pending.reset();
    }
  }

  /** Sends what is pending and drops whatever comes later. */
  @Override
  public void close() throws IOException {
    closed = true;
    flush();
  }
}
