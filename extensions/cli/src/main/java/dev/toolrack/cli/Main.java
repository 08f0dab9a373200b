package dev.toolrack.cli;

/** Where the launchers enter. */
public final class Main {
  private Main() {}

  /** Runs one command, and ends the process with its status. */
  public static void main(String[] arguments) {
    // By default the JDK withholds a proxy's Basic credentials when it asks for an https tunnel.
    System.getProperties().putIfAbsent("jdk.http.auth.tunneling.disabledSchemes", "");
    Shell shell = Shell.ofThisProcess();
    // Standard output is for results, whatever a library prints.
    System.setOut(System.err);
    LogLines.install(shell.err());
    System.exit(Invocation.run(shell, arguments));
  }
}
