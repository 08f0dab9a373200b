package dev.toolrack.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.Map;
import java.util.Optional;

/** What a command has around it: the environment, the standard streams and any terminal. */
record Shell(
    Map<String, String> environment,
    InputStream in,
    OutputStream out,
    PrintStream err,
    Terminal terminal) {

  static Shell ofThisProcess() {
    // A PrintStream would hide that standard output is closed or full.
    return new Shell(
        System.getenv(),
        System.in,
        new FileOutputStream(FileDescriptor.out),
        new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8),
        Terminal.ofThisProcess());
  }

  /** Returns a variable of the environment. An empty one counts as not set. */
  Optional<String> variable(String name) {
    return Optional.ofNullable(environment.get(name)).filter(value -> !value.isEmpty());
  }

  /** Returns whether there is a terminal that acts on escape sequences. */
  boolean understandsEscapes() {
    return !variable("TERM").orElse("dumb").equals("dumb");
  }

  boolean hasColour() {
    return terminal.out() && understandsEscapes() && variable("NO_COLOR").isEmpty();
  }
}
