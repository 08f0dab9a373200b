package dev.toolrack.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.toolrack.script.ScriptSource;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code toolrack tools add-code}. */
@Command(
    name = "add-code",
    description = "Add a JavaScript or Python file as a tool, or update it.",
    footer = {
      "  toolrack tools add-code --file calculate-shipping.js",
      "  toolrack tools add-code --file vat.py --name net_price --schema vat.json"
    })
final class AddCodeCommand implements Runnable {
  private final CommandContext session;

  @Option(
      names = "--file",
      required = true,
      paramLabel = "FILE",
      description = "A .js, .mjs or .py file. Its code is copied.")
  Path file = Path.of("");

  @Option(
      names = "--name",
      paramLabel = "NAME",
      description = "Names the tool and its connector. The default is the file's name.")
  @Nullable String name;

  @Option(
      names = "--schema",
      paramLabel = "FILE",
      description = "The JSON Schema of the arguments, in place of JSDoc or type hints.")
  @Nullable Path schema;

  @Option(names = "--replace", description = AdditionSummary.REPLACE)
  boolean replace;

  AddCodeCommand(CommandContext session) {
    this.session = session;
  }

  @Override
  public void run() {
    ScriptSource source = ScriptSource.read(file);
    source = name == null ? source : source.withName(name);
    source = schema == null ? source : source.withSchema(schema);
    AdditionSummary addition;
    try (ProgressLine progress =
        ProgressLine.start(session.shell(), "Checking " + source.fileName())) {
      addition =
          AdditionSummary.register(
              session, session.connectorFor(source).withSource(fileId()), replace);
    }
    session.out().json(addition.toJson());
    addition.printChanges();
  }

  /**
   * Tells an edit of this file from another file of the same name, and does not give its path away.
   */
  private String fileId() {
    try {
      return UUID.nameUUIDFromBytes(file.toRealPath().toString().getBytes(UTF_8)).toString();
    } catch (IOException e) {
      throw new UncheckedIOException("cannot read " + file + ": " + e, e);
    }
  }
}
