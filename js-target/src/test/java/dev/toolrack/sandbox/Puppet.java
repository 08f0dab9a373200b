package dev.toolrack.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.toolrack.sandbox.Interpreter.Session;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;

/**
 * A language whose scripts are commands to misbehave. Its workers are real, start quickly, and can
 * do what no sandboxed script could, such as signal a test through a file.
 */
final class Puppet implements Interpreter {
  static final Language LANGUAGE = new Language("puppet", Puppet.class, List.of(), Map.of());

  static final int LONG_RESULT_CHARS = 200_000;

  private static long hostPid = ProcessHandle.current().pid();

  private final List<byte[]> hoard = new ArrayList<>();
  private boolean sluggish;
  private boolean deaf;

  public static void main(String[] args) throws IOException {
    hostPid = Long.parseLong(args[0]);
    if (Files.exists(startBlocker(hostPid))) {
      throw new IllegalStateException("told not to start");
    }
    WorkerLoop.serve(args, Puppet::new);
  }

  /** While this file exists, no worker of the given host can start. */
  static Path startBlocker(long hostPid) {
    return Path.of("target", "puppet-start-blocker-" + hostPid);
  }

  /** While this file exists, no session opens, in the host or in a worker. */
  static Path sessionBlocker() {
    return Path.of("target", "puppet-session-blocker-" + hostPid);
  }

  @Override
  public Session open(OutputStream console) {
    for (int tick = 0; Files.exists(sessionBlocker()) && tick < 12_000; tick++) {
      pause();
    }
    for (int tick = 0; sluggish && tick < 300; tick++) {
      pause();
    }
    sluggish = false;
    return new Session() {
      @Override
      public void check(String code) {
        // Every text is a script.
      }

      @Override
      public String run(String code, String arguments) {
        try {
          obey(code.split(" ", 2), console);
        } catch (IOException e) {
          throw new UncheckedIOException(e);
        }
        if (code.startsWith("long")) {
          return '"' + "x".repeat(LONG_RESULT_CHARS) + '"';
        }
        return Long.toString(ProcessHandle.current().pid());
      }

      @Override
      public void close() {
        if (deaf) {
          playDead();
        }
      }
    };
  }

  private void obey(String[] command, OutputStream console) throws IOException {
    switch (command[0]) {
      case "pid" -> System.out.println("noise on standard output");
      case "long" -> console.write("made".getBytes(UTF_8));
      case "wait" -> {
        Path signal = Files.createTempFile(Path.of(command[1]), "running", "");
        for (int tick = 0; Files.exists(signal) && tick < 12_000; tick++) {
          pause();
        }
      }
      case "hold" -> {
        console.write("holding".getBytes(UTF_8));
        console.flush();
        Path signal = Files.createFile(Path.of(command[1]));
        while (Files.exists(signal)) {
          pause();
        }
      }
      case "environment" ->
          console.write(String.join(",", System.getenv().keySet()).getBytes(UTF_8));
      case "hoard" -> hoard.add(new byte[40 << 20]);
      case "dawdle" -> sluggish = true;
      case "deafen" -> deaf = true;
      case "garble" ->
          new FileOutputStream(FileDescriptor.out).write(new byte[] {'d', 63, 0, 0, 0});
      default -> throw new IllegalStateException("broken interpreter");
    }
  }

  /** Looks to the host like a worker that said it was ready and has died unnoticed since. */
  private static void playDead() {
    try {
      new FileInputStream(FileDescriptor.in).close();
      Frame.of(Frame.Kind.READY).write(new FileOutputStream(FileDescriptor.out));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    for (int tick = 0; tick < 6000; tick++) {
      pause();
    }
  }

  static void pause() {
    LockSupport.parkNanos(10_000_000);
  }
}
