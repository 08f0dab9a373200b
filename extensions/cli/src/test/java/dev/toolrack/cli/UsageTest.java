package dev.toolrack.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.toolrack.json.Json;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import picocli.CommandLine;
import picocli.CommandLine.Model.OptionSpec;

class UsageTest extends InProcess {
  private static CommandLine root() {
    return RootCommand.tree(new CommandContext(Shell.ofThisProcess(), false), "");
  }

  private static Stream<CommandLine> withAllBelow(CommandLine command) {
    return Stream.concat(
        Stream.of(command),
        command.getSubcommands().values().stream().flatMap(UsageTest::withAllBelow));
  }

  /** Returns the arguments of a shell's line that runs toolrack. */
  private static String[] words(String line) {
    return Pattern.compile("'([^']*)'|\"([^\"]*)\"|\\S+")
        .matcher(line.replaceAll(" [<>|#] .*", ""))
        .results()
        .skip(1)
        .map(
            word ->
                word.group(1) != null
                    ? word.group(1)
                    : word.group(2) != null ? word.group(2) : word.group())
        .toArray(String[]::new);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      tool | Did you mean tools?
      tools --serach x | Did you mean --search?
      tools add | --file
      tools get a b | one argument too many
      tools --tag x lint | --tag cannot stand before lint
      tools logs --limit 0 | at least 1
      tools export --format openai | openai-chat, openai-responses
      tools export --format gemini --strict | no strict mode
      tools add-api --spec a --name a --secret token | SCHEME=NAME
      tools add-api --spec a --name a --secret-parameter key | FIELD=NAME
      tools add-api --spec a --name a --server-variable eu | NAME=VALUE
      tools add-api --spec a --name a --max-schema-bytes 0 | at least 1
      toolsets add support | TOOL
      toolsets override support lookup | --name, --description, --fixed or --fields
      keys create me | either --admin or --toolset
      keys create me --admin --toolset s | either --admin or --toolset
      inventory | --namespace
      serve --toolset s | goes with --stdio
      serve --port 65536 | 0 to 65535
      """)
  void wrongUsageEndsWithTwoAndOpensNoStore(String line, String advice) {
    assertThat(run(line.split(" ")).failed(2)).contains(advice).endsWith(" --help'.");
    Ran json = run((line + " --json").split(" "));
    assertThat(json.status()).isEqualTo(2);
    assertThat(json.err()).isEmpty();
    assertThat(Json.parse(json.out()).at("/error/kind").asText()).isEqualTo("usage");
    assertThat(home()).doesNotExist();
  }

  @Test
  void everyCommandPrintsOneLineOfJson() throws Exception {
    try (Shop shop = new Shop()) {
      for (String line :
          List.of(
              "--version",
              "tools add --file " + file("t.json", shop.getter("text")),
              "tools add-api --name s --spec " + shop.url() + "/openapi.yaml",
              "tools",
              "tools get text",
              "tools run text",
              "tools logs",
              "tools lint",
              "tools export --format gemini",
              "toolsets add t text",
              "toolsets",
              "toolsets override t text --name u",
              "toolsets remove t text",
              "toolsets delete t",
              "connectors",
              "connectors disable s",
              "connectors enable s",
              "secrets set k",
              "secrets",
              "secrets rotate-key",
              "secrets remove k",
              "keys create k --admin",
              "keys",
              "keys revoke k",
              "inventory --namespace a.b",
              "inventory schema",
              "tools remove s")) {
        Ran ran = pipe("value", words("toolrack --json " + line));
        assertThat(ran.ok()).as(line).hasLineCount(1);
        assertThat(ran.json().isContainerNode()).as(line).isTrue();
      }
    }
    assertThat(run("tools", "get", "gone", "--json"))
        .isEqualTo(
            new Ran(
                1,
                "{\"error\":{\"kind\":\"refused\",\"message\":\"there is no tool \\\"gone\\\".\"}}\n",
                ""));
  }

  @Test
  void everyCommandHasHelpWithExamplesThatParse() {
    for (CommandLine command : withAllBelow(root()).toList()) {
      String name = command.getCommandSpec().qualifiedName();
      String help = run(words(name + " --help")).ok();
      List<String> examples =
          help.substring(help.indexOf("\nExamples:\n"))
              .lines()
              .filter(line -> line.startsWith("  " + name))
              .toList();
      assertThat(examples).as(name).isNotEmpty();
      examples.forEach(example -> root().parseArgs(words(example)));
    }
    assertThat(home()).doesNotExist();
  }

  @Test
  void referenceHasEveryCommandAndOptionAndItsExamplesParse() throws Exception {
    String page = Files.readString(Path.of("../../docs/command-line.md"));
    for (CommandLine command : withAllBelow(root()).skip(1).toList()) {
      assertThat(page)
          .contains("`" + command.getCommandSpec().qualifiedName().substring("toolrack ".length()));
      assertThat(page)
          .contains(
              command.getCommandSpec().options().stream().map(OptionSpec::longestName).toList());
    }
    List<String> examples = page.lines().filter(line -> line.startsWith("toolrack ")).toList();
    assertThat(examples).isNotEmpty().allSatisfy(example -> root().parseArgs(words(example)));
  }

  @Test
  void serverWithoutKeysMayHaveOnlyALoopbackAddress() {
    assertThat(ServeCommand.address("127.0.0.1", true).isLoopbackAddress()).isTrue();
    assertThatThrownBy(() -> ServeCommand.address("0.0.0.0", true)).isInstanceOf(WrongUsage.class);
  }

  @Test
  void takenPortIsRefusedWithTheFix() throws Exception {
    try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      assertThat(run("serve", "--port", "" + taken.getLocalPort()).failed(1))
          .endsWith("Choose another --port or --bind.");
    }
  }

  @Test
  void stdioKeepsErrorsOutOfTheProtocolEvenWithJson() {
    assertThat(run("serve", "--stdio", "--toolset", "absent", "--json").failed(1))
        .contains("no toolset");
    assertThat(run("serve", "--stdio", "--port", "1").failed(2)).contains("listens on no port");
  }
}
