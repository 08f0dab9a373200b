package dev.toolrack.providers;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.toolrack.ToolDescriptor;
import dev.toolrack.providers.schema.Rewrites;
import dev.toolrack.providers.schema.StrictSchema;
import dev.toolrack.providers.schema.Subset;
import dev.toolrack.schema.rewrite.PortableSchema;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The definitions for one request. */
final class OfferedDefinitions {
  /** Anthropic's limits on all the strict tools of a request. Bedrock serves its models too. */
  private static final int MAX_STRICT_TOOLS = 20;

  private static final int MAX_OPTIONAL = 24;
  private static final int MAX_UNIONS = 16;

  final List<ObjectNode> definitions = new ArrayList<>();
  final Map<String, String> notStrict = new LinkedHashMap<>();

  private int strictTools;
  private int optional;
  private int unions;

  OfferedDefinitions(List<ToolDescriptor> tools, ApiFormat format, @Nullable Subset subset) {
    for (ToolDescriptor tool : tools) {
      Rewrites forms = Rewrites.of(tool.inputSchema());
      JsonNode strict = subset == null ? null : strict(tool.name(), forms.strict(subset), subset);
      definitions.add(
          format.define(
              tool.name(),
              PortableSchema.describe(tool.name(), tool.description()),
              strict != null ? strict : forms.tree(),
              strict != null));
    }
  }

  private @Nullable JsonNode strict(String name, Rewrites.Strict form, Subset subset) {
    StrictSchema schema = form.schema();
    if (schema == null) {
      notStrict.put(name, form.obstacle());
      return null;
    }
    String passed = subset != Subset.OPENAI ? limitPassedBy(schema) : null;
    if (passed != null) {
      notStrict.put(name, passed);
      return null;
    }
    strictTools++;
    optional += schema.optionalProperties();
    unions += schema.unions();
    return schema.tree();
  }

  private @Nullable String limitPassedBy(StrictSchema schema) {
    if (strictTools == MAX_STRICT_TOOLS) {
      return "a request may have only " + MAX_STRICT_TOOLS + " strict tools";
    }
    if (optional + schema.optionalProperties() > MAX_OPTIONAL) {
      return "a request's strict tools may have only "
          + MAX_OPTIONAL
          + " optional properties in all";
    }
    return unions + schema.unions() > MAX_UNIONS
        ? "a request's strict tools may have only " + MAX_UNIONS + " unions in all"
        : null;
  }
}
