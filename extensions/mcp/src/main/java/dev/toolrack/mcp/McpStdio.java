package dev.toolrack.mcp;

import static java.util.Objects.requireNonNull;

import dev.toolrack.ToolView;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.InputStream;
import java.io.OutputStream;

/** Serves a view to the one client that started this process, a message a line. */
public final class McpStdio {
  private McpStdio() {}

  /** Like {@link #serve(ToolView, McpSettings)}, with the default settings. */
  public static void serve(ToolView view) {
    serve(view, McpSettings.defaults());
  }

  /**
   * Serves standard input and output. From now on {@code System.out} leads to standard error, since
   * one stray line from a tool would corrupt the protocol. It is not put back, because the client
   * reads until the process ends.
   *
   * @see #serve(ToolView, McpSettings, InputStream, OutputStream)
   */
  public static void serve(ToolView view, McpSettings settings) {
    System.setOut(System.err);
    // A PrintStream would hide that the client has gone.
    serve(view, settings, System.in, new FileOutputStream(FileDescriptor.out));
  }

  /**
   * Serves a pair of streams, and closes neither. Calls run concurrently, on threads of their own.
   *
   * <p>It returns once the input has ended and running calls are answered or have had the
   * {@linkplain McpSettings#drainTimeout() drain timeout}. If the output fails or this thread is
   * interrupted, they are stopped at once.
   */
  public static void serve(ToolView view, McpSettings settings, InputStream in, OutputStream out) {
    new StdioSession(requireNonNull(view, "view"), settings, requireNonNull(out, "out"))
        .run(requireNonNull(in, "in"));
  }
}
