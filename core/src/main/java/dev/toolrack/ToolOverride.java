package dev.toolrack;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.toolrack.json.Json;
import dev.toolrack.json.Nodes;
import dev.toolrack.text.Text;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** How one toolset presents one tool differently. Immutable, with value equality. */
public final class ToolOverride {
  private final @Nullable String name;
  private final @Nullable String description;
  private final Map<String, String> parameterDescriptions;
  private final Map<String, JsonNode> fixedArguments;
  private final @Nullable ResponseFilter response;
  private final boolean requiresApproval;

  private ToolOverride(Builder builder) {
    name = builder.name;
    description = builder.description;
    response = builder.response;
    requiresApproval = builder.requiresApproval;
    parameterDescriptions =
        Collections.unmodifiableMap(new TreeMap<>(builder.parameterDescriptions));
    fixedArguments = Collections.unmodifiableMap(new TreeMap<>(builder.fixedArguments));
  }

  /** Starts an override that changes nothing. */
  public static Builder builder() {
    return new Builder();
  }

  /**
   * Reads an object with any of {@code name}, {@code description}, {@code parameterDescriptions},
   * {@code fixedArguments}, {@code response} and {@code approval}.
   *
   * @throws DefinitionException for any other field, since that may be a guard
   */
  public static ToolOverride fromJson(JsonNode json) {
    Configuration fields =
        new Configuration("", "", json)
            .allowOnly(
                "name",
                "description",
                "parameterDescriptions",
                "fixedArguments",
                "response",
                "approval");
    Builder override = builder().requireApproval(ToolJson.readApproval(fields));
    fields.optionalString("name").ifPresent(override::name);
    fields.optionalString("description").ifPresent(override::description);
    fields
        .optionalObject("parameterDescriptions")
        .ifPresent(
            texts ->
                texts
                    .fields()
                    .forEach(name -> override.parameterDescription(name, texts.string(name))));
    if (fields.optionalObject("fixedArguments").isPresent()) {
      Nodes.forEach(json.path("fixedArguments"), override::fixedArgument);
    }
    fields.optionalJson("response").map(ResponseFilter::fromJson).ifPresent(override::response);
    return override.build();
  }

  /** Returns the name that replaces the tool's own. */
  public Optional<String> name() {
    return Optional.ofNullable(name);
  }

  /** Returns the description that replaces the tool's own. */
  public Optional<String> description() {
    return Optional.ofNullable(description);
  }

  /** Returns the descriptions that replace those of top-level parameters. */
  public Map<String, String> parameterDescriptions() {
    return parameterDescriptions;
  }

  /** Returns a copy of the arguments that the client neither sees nor can set. */
  public Map<String, JsonNode> fixedArguments() {
    Map<String, JsonNode> copy = new TreeMap<>(fixedArguments);
    copy.replaceAll((parameter, value) -> value.deepCopy());
    return Collections.unmodifiableMap(copy);
  }

  /** Returns which part of the tool's JSON result the client gets. */
  public Optional<ResponseFilter> response() {
    return Optional.ofNullable(response);
  }

  /** Returns whether each call through the toolset waits for a person's {@link Approval}. */
  public boolean requiresApproval() {
    return requiresApproval;
  }

  /** Returns the form that {@link #fromJson} reads. A field without a value is left out. */
  public ObjectNode toJson() {
    ObjectNode json = JsonNodeFactory.instance.objectNode();
    name().ifPresent(text -> json.put("name", text));
    description().ifPresent(text -> json.put("description", text));
    parameterDescriptions.forEach(json.putObject("parameterDescriptions")::put);
    json.putObject("fixedArguments").setAll(fixedArguments());
    response().ifPresent(filter -> json.set("response", filter.toJson()));
    return requiresApproval ? json.put("approval", "required") : json;
  }

  Set<String> fixedNames() {
    return fixedArguments.keySet();
  }

  /** Returns a builder that starts from this override. */
  public Builder toBuilder() {
    Builder builder = new Builder();
    builder.name = name;
    builder.description = description;
    builder.response = response;
    builder.requiresApproval = requiresApproval;
    builder.parameterDescriptions.putAll(parameterDescriptions);
    builder.fixedArguments.putAll(fixedArguments);
    return builder;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof ToolOverride that
        && Objects.equals(name, that.name)
        && Objects.equals(description, that.description)
        && parameterDescriptions.equals(that.parameterDescriptions)
        && fixedArguments.equals(that.fixedArguments)
        && Objects.equals(response, that.response)
        && requiresApproval == that.requiresApproval;
  }

  @Override
  public int hashCode() {
    return Objects.hash(name, description, parameterDescriptions, fixedArguments, response);
  }

  /** Names the fixed arguments and leaves their values out. */
  @Override
  public String toString() {
    return "ToolOverride[name=" + name + ", fixed=" + fixedArguments.keySet() + "]";
  }

  /** Builds a {@link ToolOverride}. */
  public static final class Builder {
    /** A fixed argument is stored four levels down, and must be readable there. */
    private static final int MAX_FIXED_DEPTH = Json.MAX_DEPTH - 4;

    private @Nullable String name;
    private @Nullable String description;
    private final Map<String, String> parameterDescriptions = new HashMap<>();
    private final Map<String, JsonNode> fixedArguments = new HashMap<>();

    private @Nullable ResponseFilter response;
    private boolean requiresApproval;

    private Builder() {}

    /** Sets the name that the client calls. The tool's own name is then unknown to it. */
    public Builder name(String name) {
      this.name = Syntax.TOOL_NAME.check("override", name, "name", name);
      return this;
    }

    /** Sets the description that the client reads. */
    public Builder description(String description) {
      this.description = requireNonNull(description, "description");
      return this;
    }

    /** Sets the description of a top-level parameter. */
    public Builder parameterDescription(String parameter, String description) {
      parameterDescriptions.put(
          requireNonNull(parameter, "parameter"), requireNonNull(description, "description"));
      return this;
    }

    /**
     * Hides a top-level parameter and gives it this value, whatever the client sends.
     *
     * @param value a string, number, boolean, list, map or tree
     */
    public Builder fixedArgument(String parameter, @Nullable Object value) {
      JsonNode tree = Json.tree(value);
      if (Json.depth(tree) > MAX_FIXED_DEPTH) {
        throw new DefinitionException(
            "the fixed argument "
                + Text.quote(parameter)
                + " is nested over "
                + MAX_FIXED_DEPTH
                + " levels deep. Flatten it.");
      }
      fixedArguments.put(requireNonNull(parameter, "parameter"), tree);
      return this;
    }

    /**
     * Keeps only a part of what the tool gives, after the tool's own filter. The client is then
     * shown no output schema.
     */
    public Builder response(ResponseFilter response) {
      this.response = requireNonNull(response, "response");
      return this;
    }

    /**
     * Has each call wait for a person's {@link Approval}. False lifts nothing that the tool or the
     * toolset asks for.
     */
    public Builder requireApproval(boolean required) {
      this.requiresApproval = required;
      return this;
    }

    /** Returns the override. */
    public ToolOverride build() {
      return new ToolOverride(this);
    }
  }
}
