package dev.toolrack.rackfile;

import com.fasterxml.jackson.databind.JsonNode;
import dev.toolrack.Connector;
import dev.toolrack.DefinitionException;
import dev.toolrack.Rack;
import dev.toolrack.Tenant;
import dev.toolrack.Tool;
import dev.toolrack.Toolset;
import dev.toolrack.http.HttpTarget;
import dev.toolrack.openapi.OAuthFlow;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What a rack file says that the rack should have, with every file that it names read.
 *
 * @param id tells this file from others that are applied to the same rack
 * @param remarks what each connector leaves out, by slug; worth saying only when it changes
 * @param commands the MCP servers that are programs, which are allowed only once the change is made
 */
record RackContents(
    FilePart root,
    String id,
    Map<String, Listed<Tool>> tools,
    Map<String, Listed<Connector>> connectors,
    Map<String, Listed<Toolset>> toolsets,
    Map<String, List<String>> remarks,
    List<JsonNode> commands,
    List<OAuthFlow> oauthFlows) {

  /** Something that the file lists, and where. */
  record Listed<T>(T value, FilePart part) {}

  /** Starts one that lists nothing yet. */
  RackContents(FilePart root, String id) {
    this(
        root,
        id,
        new LinkedHashMap<>(),
        new LinkedHashMap<>(),
        new LinkedHashMap<>(),
        new HashMap<>(),
        new ArrayList<>(),
        new ArrayList<>());
  }

  Set<String> namesOf(RackChanges.Kind kind) {
    return switch (kind) {
      case TOOL -> tools.keySet();
      case CONNECTOR -> connectors.keySet();
      case TOOLSET -> toolsets.keySet();
    };
  }

  List<String> secretsUnsetIn(Rack rack) {
    Set<String> held = new HashSet<>(rack.secrets().names());
    if (!(rack instanceof Tenant)) {
      held.addAll(rack.secrets().perTenant().keySet());
    }
    return Stream.concat(
            tools.values().stream().map(Listed::value),
            connectors.values().stream().flatMap(connector -> connector.value().tools().stream()))
        .flatMap(tool -> HttpTarget.secretsOf(tool).stream())
        .filter(name -> !held.contains(name))
        .distinct()
        .sorted()
        .toList();
  }

  /** Puts a refusal of the whole change at the toolset that it is about, or else at the file. */
  DefinitionException locate(DefinitionException refusal) {
    String message = String.valueOf(refusal.getMessage());
    return toolsets.values().stream()
        .filter(toolset -> message.startsWith("toolset \"" + toolset.value().name() + "\""))
        .findFirst()
        .map(toolset -> toolset.part().refuse(message))
        .orElseGet(() -> new DefinitionException(root.file().label() + ": " + message));
  }
}
