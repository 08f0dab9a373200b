package dev.toolrack.cli;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Runs the usual commands in a home of its own, so that the launcher can archive the classes that
 * they load. It sends no request and starts no worker.
 */
public final class UsualCommands {
  private static final String DOCUMENT =
      """
      openapi: 3.1.0
      servers: [{url: 'https://shop.example'}]
      paths:
        /orders/{id}:
          get:
            operationId: order
            parameters: [{name: id, in: path, required: true, schema: {type: string}}]
      """;

  private UsualCommands() {}

  /** Leaves nothing behind. */
  public static void main(String[] arguments) throws IOException {
    Path home = Files.createTempDirectory("toolrack-");
    Path document = Files.writeString(home.resolve("shop.yaml"), DOCUMENT);
    Shell shell =
        new Shell(
            Map.of("TOOLRACK_HOME", home.toString()),
            System.in,
            System.out,
            System.err,
            Shell.ofThisProcess().terminal());
    LogLines.install(shell.err());
    try {
      Invocation.run(shell, "tools", "add-api", "--name", "shop", "--spec", document.toString());
      Invocation.run(shell, "tools", "run", "shop_order", "--dry-run", "--args", "{\"id\":\"1\"}");
      for (String command :
          List.of(
              "toolsets add all shop",
              "tools get shop_order",
              "tools",
              "tools logs",
              "toolsets",
              "secrets",
              "keys",
              "--help")) {
        Invocation.run(shell, command.split(" "));
      }
    } finally {
      try (Stream<Path> files = Files.walk(home)) {
        files.sorted(Comparator.reverseOrder()).map(Path::toFile).forEach(File::delete);
      }
    }
  }
}
