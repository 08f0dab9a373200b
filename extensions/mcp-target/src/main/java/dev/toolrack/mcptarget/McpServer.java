package dev.toolrack.mcptarget;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.toolrack.Configuration;
import dev.toolrack.Connector;
import dev.toolrack.DefinitionException;
import dev.toolrack.http.HttpTarget;
import dev.toolrack.json.Json;
import dev.toolrack.json.Nodes;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Where an MCP server is, and how its tools are taken in. Immutable, with value equality: each
 * {@code with} method returns a copy. Every method throws {@link DefinitionException} for a wrong
 * value.
 *
 * <p>Making one starts nothing. A command runs only once it is given to {@link McpTarget#allow}.
 */
public final class McpServer {
  private static final Set<String> FIELDS = Set.of("name", "prefix", "trustReadOnly", "timeoutMs");
  private static final Set<String> URL_FIELDS = Set.of("url", "headers");
  private static final Set<String> COMMAND_FIELDS =
      Set.of("command", "env", "directory", "secretHost");
  private static final Pattern PREFIX = Pattern.compile("[A-Za-z_][A-Za-z0-9_-]{0,31}");
  private static final Pattern VARIABLE = Pattern.compile("[^=\\x00]+");
  private static final Duration DEFAULT_TIMEOUT = Duration.ofSeconds(30);

  private final ObjectNode json;
  private final String name;
  private final String slug;
  private final @Nullable ServerAddress address;
  private final List<String> command = new ArrayList<>();
  private final Map<String, SecretText> environment = new TreeMap<>();

  /** What is stored of a command has neither a URL nor a command. */
  private McpServer(JsonNode entry, boolean stored) {
    if (!(entry instanceof ObjectNode object) || !entry.path("name").isTextual()) {
      throw new DefinitionException("an MCP server must be an object with a name.");
    }
    json = object.deepCopy();
    Nodes.removeIf(json, JsonNode::isNull);
    name = json.path("name").asText();
    slug = Connector.of(name, List.of()).slug();
    checkFields(stored);
    checkSettings();
    address =
        json.has("url") ? ServerAddress.parse(text("url"), texts("headers"), this::refuse) : null;
    if (json.has("command")) {
      readCommand();
    }
    if (!stored) {
      refuseCredential("url", json.path("url"));
      List.of("headers", "env")
          .forEach(field -> Nodes.forEach(json.path(field), this::refuseCredential));
    }
  }

  /** Only a secret is encrypted, and redacted when the server sends it back. */
  private void refuseCredential(String field, JsonNode value) {
    if (HttpTarget.seemsCredential(field, value.asText())) {
      throw refuse(
          Json.write(field)
              + " seems to hold a credential. Make it a secret, and write {{secret:name}}.");
    }
  }

  /**
   * Returns a server on Streamable HTTP.
   *
   * @param name names the connector, and gives it its slug
   * @param url an http or https URL, or {@code {{secret:name}}} for one that is a secret
   */
  public static McpServer url(String name, String url) {
    return fromJson(Json.tree(Map.of("name", name, "url", url)));
  }

  /**
   * Returns a server that is a program, and speaks on its standard input and output.
   *
   * @param command the program and its arguments, which no shell reads
   */
  public static McpServer command(String name, List<String> command) {
    return fromJson(Json.tree(Map.of("name", name, "command", command)));
  }

  /**
   * Reads {@code {name, url, headers}} or {@code {name, command, env, directory, secretHost}}.
   * Either may have {@code prefix}, {@code trustReadOnly} and {@code timeoutMs}.
   */
  public static McpServer fromJson(JsonNode entry) {
    return new McpServer(entry, false);
  }

  /** Reads what {@link #toStored} wrote, and refuses anything that would describe a process. */
  static McpServer fromStored(JsonNode entry) {
    return new McpServer(entry, true);
  }

  /** Adds a header to every request. Its value may hold {@code {{secret:name}}}. */
  public McpServer withHeader(String header, String value) {
    return with(
        copy -> copy.withObjectProperty("headers").put(header, requireNonNull(value, "value")));
  }

  /**
   * Gives the command a variable, whose value may hold {@code {{secret:name}}}. It inherits none,
   * not even {@code PATH}.
   */
  public McpServer withEnv(String variable, String value) {
    return with(
        copy -> copy.withObjectProperty("env").put(variable, requireNonNull(value, "value")));
  }

  /** Runs the command in this folder, and not in the host's. */
  public McpServer withDirectory(Path directory) {
    return with(copy -> copy.put("directory", directory.toString()));
  }

  /**
   * Says to which host the command sends its secrets. It may then have those that are bound to that
   * host, such as OAuth tokens.
   */
  public McpServer withSecretHost(String host) {
    return with(copy -> copy.put("secretHost", requireNonNull(host, "host")));
  }

  /** Starts the name of each tool with this and {@code _}. */
  public McpServer withPrefix(String prefix) {
    return with(copy -> copy.put("prefix", requireNonNull(prefix, "prefix")));
  }

  /** Sets whether the server's hints are believed. By default every tool counts as destructive. */
  public McpServer withTrustReadOnly(boolean trust) {
    return with(copy -> copy.put("trustReadOnly", trust));
  }

  /** Sets the time limit of a call, which includes connecting. The default is 30 seconds. */
  public McpServer withTimeout(Duration timeout) {
    return with(copy -> copy.put("timeoutMs", timeout.toMillis()));
  }

  /** Returns the name of its connector. */
  public String name() {
    return name;
  }

  /** Returns the slug of its connector. */
  public String slug() {
    return slug;
  }

  /** Returns whether it is a program, and not a URL. */
  public boolean isCommand() {
    return address == null;
  }

  /** Returns the JSON that {@link #fromJson} reads as an equal server. */
  public String toJson() {
    return Json.write(json);
  }

  /** Returns what a tool's configuration holds. Of a command, that is only its name. */
  ObjectNode toStored() {
    ObjectNode stored = JsonNodeFactory.instance.objectNode();
    // In one order, since tools are equal by their text.
    Stream.of(FIELDS, URL_FIELDS)
        .flatMap(Set::stream)
        .sorted()
        .filter(json::has)
        .forEach(field -> stored.set(field, json.get(field).deepCopy()));
    return stored;
  }

  @Nullable ServerAddress address() {
    return address;
  }

  List<String> arguments() {
    return command;
  }

  Map<String, SecretText> environment() {
    return environment;
  }

  Optional<String> directory() {
    return Optional.ofNullable(json.path("directory").textValue());
  }

  @Nullable String secretHost() {
    return json.path("secretHost").textValue();
  }

  String prefix() {
    return json.has("prefix") ? text("prefix") + "_" : "";
  }

  boolean trustsHints() {
    return json.path("trustReadOnly").booleanValue();
  }

  Duration timeout() {
    return json.has("timeoutMs")
        ? Duration.ofMillis(json.path("timeoutMs").longValue())
        : DEFAULT_TIMEOUT;
  }

  private McpServer with(Consumer<ObjectNode> change) {
    ObjectNode copy = json.deepCopy();
    change.accept(copy);
    return fromJson(copy);
  }

  private void checkFields(boolean stored) {
    Set<String> allowed = new TreeSet<>(FIELDS);
    allowed.addAll(json.has("url") ? URL_FIELDS : stored ? Set.of() : COMMAND_FIELDS);
    for (Map.Entry<String, JsonNode> member : json.properties()) {
      String field = member.getKey();
      if (stored && COMMAND_FIELDS.contains(field)) {
        throw refuse(
            field + " cannot be stored. Only the host can give a command, to McpTarget.allow.");
      }
      if (URL_FIELDS.contains(field) && !allowed.contains(field)) {
        throw refuse(field + " is only for a server with a url.");
      }
      if (COMMAND_FIELDS.contains(field) && !allowed.contains(field)) {
        throw refuse(field + " is not for a server with a url. Keep one of the two.");
      }
      if (!allowed.contains(field)) {
        throw refuse(
            Json.write(field)
                + " is not a known field."
                + Configuration.didYouMean(field, allowed));
      }
    }
    if (!stored && !json.has("url") && !json.has("command")) {
      throw refuse("needs a url or a command.");
    }
  }

  private void checkSettings() {
    if (json.has("prefix") && !PREFIX.matcher(text("prefix")).matches()) {
      throw refuse(
          "prefix must be up to 32 letters, digits, _ or -, and start with a letter or _.");
    }
    if (json.has("trustReadOnly") && !json.path("trustReadOnly").isBoolean()) {
      throw refuse("trustReadOnly must be true or false.");
    }
    JsonNode millis = json.path("timeoutMs");
    if (!millis.isMissingNode()) {
      if (!millis.isIntegralNumber()
          || !millis.canConvertToInt()
          || millis.intValue() < 1
          || millis.intValue() > Duration.ofDays(1).toMillis()) {
        throw refuse("timeoutMs must be a whole number from 1 to 86400000.");
      }
      json.put("timeoutMs", millis.intValue());
    }
  }

  private void readCommand() {
    JsonNode words = json.path("command");
    if (!words.isArray()
        || words.path(0).asText().isBlank()
        || !Nodes.values(words).allMatch(JsonNode::isTextual)) {
      throw refuse("command must be a list of strings: the program, and then its arguments.");
    }
    words.forEach(word -> command.add(word.asText()));
    if (command.stream().anyMatch(SecretText::namesSecret)) {
      throw refuse(
          "command names a secret, which every user of the machine could read. Put it in env.");
    }
    texts("env")
        .forEach(
            (variable, value) -> {
              if (!VARIABLE.matcher(variable).matches()) {
                throw refuse("env has " + Json.write(variable) + ", which cannot name a variable.");
              }
              environment.put(
                  variable,
                  SecretText.parse(value, problem -> refuse("env." + variable + " " + problem)));
            });
    Stream.of("directory", "secretHost").filter(json::has).forEach(this::text);
  }

  private String text(String field) {
    if (!json.path(field).isTextual()) {
      throw refuse(field + " must be a string.");
    }
    return json.path(field).asText();
  }

  /** A number or a boolean is taken as its text, since YAML makes one of {@code PORT: 80}. */
  private Map<String, String> texts(String field) {
    JsonNode object = json.path(field);
    if (json.has(field)
        && (!object.isObject()
            || Nodes.values(object).anyMatch(value -> value.isContainerNode() || value.isNull()))) {
      throw refuse(field + " must be an object of strings.");
    }
    Map<String, String> texts = new TreeMap<>();
    Nodes.forEach(object, (key, value) -> texts.put(key, value.asText()));
    return texts;
  }

  private DefinitionException refuse(String problem) {
    return new DefinitionException("MCP server", name, problem);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof McpServer that && json.equals(that.json);
  }

  @Override
  public int hashCode() {
    return json.hashCode();
  }

  /** Names the server and leaves all else out. */
  @Override
  public String toString() {
    return "McpServer[" + slug + "]";
  }
}
