package dev.toolrack.cli;

import com.fasterxml.jackson.databind.node.ArrayNode;
import dev.toolrack.json.Json;
import dev.toolrack.providers.Provider;
import dev.toolrack.providers.ProviderTools;
import java.util.Iterator;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code toolrack tools export}. */
@Command(
    name = "export",
    description = "Print the tools array of a request to a model API.",
    footer = {
      "  toolrack tools export --format anthropic > tools.json",
      "  toolrack tools export --format openai-chat --strict --toolset support"
    })
final class ExportCommand implements Runnable {
  private final CommandContext session;

  @Option(
      names = "--format",
      required = true,
      paramLabel = "FORMAT",
      completionCandidates = Formats.class,
      description = "One of ${COMPLETION-CANDIDATES}.")
  String format = "";

  @Option(
      names = "--strict",
      description = "Use the strict mode of Anthropic, OpenAI or Bedrock where a schema allows it.")
  boolean strict;

  @Option(
      names = "--toolset",
      paramLabel = "SET",
      description = "Only this toolset, with its overrides.")
  @Nullable String toolset;

  ExportCommand(CommandContext session) {
    this.session = session;
  }

  @Override
  public void run() {
    Provider provider =
        Stream.of(Provider.values())
            .filter(candidate -> nameOf(candidate).equals(format))
            .findFirst()
            .orElseThrow(
                () ->
                    new WrongUsage(
                        "--format must be one of " + String.join(", ", new Formats()) + "."));
    if (strict && !provider.hasStrictMode()) {
      throw new WrongUsage(format + " has no strict mode. Leave out --strict.");
    }
    ProviderTools tools = ProviderTools.of(session.view(toolset), provider);
    tools = strict ? tools.strict() : tools;
    ArrayNode json = Output.array();
    tools.definitions().forEach(definition -> json.add(Json.parse(definition)));
    tools
        .notStrict()
        .forEach((tool, reason) -> session.out().warn(tool + " is not strict: " + reason));
    session.out().json(json);
    session.out().indented(json);
  }

  private static String nameOf(Provider provider) {
    return provider.name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  /** The values of {@code --format}, for help and completion. */
  static final class Formats implements Iterable<String> {
    @Override
    public Iterator<String> iterator() {
      return Stream.of(Provider.values()).map(ExportCommand::nameOf).iterator();
    }
  }
}
