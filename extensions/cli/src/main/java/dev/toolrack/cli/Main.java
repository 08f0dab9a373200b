package dev.toolrack.cli;

/** Where the launchers enter. */
public final class Main {
  private Main() {}

  /** Runs one command, and ends the process with its status. */
  public static void main(String[] arguments) {
    Shell shell = Shell.ofThisProcess();
    // Standard output is for results, whatever a library prints.
    System.setOut(System.err);
    LogLines.install(shell.err());
    System.exit(Invocation.run(shell, arguments));
  }
}
