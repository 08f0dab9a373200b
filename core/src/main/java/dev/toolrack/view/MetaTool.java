package dev.toolrack.view;

import dev.toolrack.InputSchema;
import dev.toolrack.Mode;
import dev.toolrack.SideEffect;
import dev.toolrack.Tool;
import dev.toolrack.catalog.CatalogEntry;
import dev.toolrack.catalog.OfferedTool;
import java.util.Locale;

/**
 * The rack's own tools, through which a model reaches those of a view. Every word costs it tokens.
 */
@SuppressWarnings("ImmutableEnumChecker") // An entry only remembers its compiled schema.
enum MetaTool {
  SEARCH_TOOLS(
      SideEffect.READ_ONLY,
      "Finds tools for a job. Many more tools exist than are listed, so search before you conclude"
          + " that something cannot be done. Search for one step at a time.",
      """
      "query": {"type": "string", "description": "The action and its object, such as: list orders"},
      "limit": {"type": "integer", "minimum": 1, "maximum": 20, "default": 5}""",
      "query"),
  DESCRIBE_TOOL(
      SideEffect.READ_ONLY,
      "Gives a tool's whole description, all its parameters, and the shape of its result.",
      MetaSchemas.NAME,
      "name"),
  CALL_READ_TOOL(
      SideEffect.READ_ONLY,
      "Calls a tool that search_tools found and that only reads.",
      MetaSchemas.CALL,
      "name"),
  CALL_WRITE_TOOL(
      SideEffect.DESTRUCTIVE,
      "Calls a tool that search_tools found and that writes.",
      MetaSchemas.CALL,
      "name"),
  READ_RESULT(
      SideEffect.READ_ONLY,
      "Reads more of a result that was trimmed. To read less, give path, fields or find.",
      """
      "handle": {"type": "string", "description": "From the trimmed result."},
      "path": {"type": "string", "description": "The part to read, such as items.user or /items/3/body."},
      "offset": {"type": "integer", "minimum": 0, "maximum": 2147483647, "description": "How many items, fields or characters to skip."},
      "find": {"type": "string", "minLength": 1, "description": "Keeps only the items or lines that contain this text."},
      """
          + MetaSchemas.FIELDS,
      "handle"),
  RUN_CODE(
      SideEffect.DESTRUCTIVE,
      """
      Runs JavaScript that calls the tools which search_tools found, and gives what it returns. \
      Filter and combine in the code, and return only what you need.
      await tools.NAME(args) gives the tool's JSON or text, or throws an Error with a verdict.
      for await (const page of tools.NAME.pages(args)) reads every page.
      Promise.all runs calls side by side. At most 200 calls. URL, btoa, TextEncoder and crypto exist. There is no fetch, import or timer, and nothing is kept between runs.""",
      """
      "code": {"type": "string", "description": "The body of an async function, with a return."}""",
      "code");

  private final OfferedTool offered;

  MetaTool(SideEffect effect, String description, String properties, String required) {
    String schema =
        "{\"type\": \"object\", \"properties\": {"
            + properties
            + "}, \"required\": [\""
            + required
            + "\"], \"additionalProperties\": false}";
    Tool tool =
        Tool.builder(name().toLowerCase(Locale.ROOT))
            .description(description)
            .inputSchema(InputSchema.fromJson(schema))
            .sideEffect(effect)
            .build();
    this.offered =
        CatalogEntry.builtIn(
            tool,
            call -> {
              throw new IllegalStateException("a view runs this tool itself");
            });
  }

  Tool tool() {
    return offered.entry().tool();
  }

  OfferedTool offered() {
    return offered;
  }

  boolean serves(Mode mode) {
    return switch (this) {
      case CALL_READ_TOOL, CALL_WRITE_TOOL -> mode == Mode.SEARCH;
      case RUN_CODE -> mode == Mode.CODE;
      default -> mode != Mode.LIST;
    };
  }

  /** The parameters that several of them have. */
  private static final class MetaSchemas {
    static final String NAME =
        "\"name\": {\"type\": \"string\", \"description\": \"The tool's name.\"}";
    static final String FIELDS =
        """
        "fields": {"type": "array", "items": {"type": "string"}, "maxItems": 100,
          "description": "Keeps only these fields of a JSON result, such as id and user.name. A path passes through arrays. Use it for lists."}""";
    static final String CALL =
        NAME
            + ", \"arguments\": {\"type\": \"object\", \"additionalProperties\": true,"
            + " \"description\": \"The tool's arguments.\"}, "
            + FIELDS;

    private MetaSchemas() {}
  }
}
