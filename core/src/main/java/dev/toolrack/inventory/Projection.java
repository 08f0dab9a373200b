package dev.toolrack.inventory;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.toolrack.InputSchema;
import dev.toolrack.ToolDescriptor;
import dev.toolrack.json.Json;
import dev.toolrack.text.Hashes;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** Turns what a client is offered into records. */
final class Projection {
  private static final int MAX_NAME = 64;
  private static final int HASH_LENGTH = 8;

  private Projection() {}

  static List<InventoryRecord> of(List<ToolDescriptor> tools, String namespace) {
    Map<String, String> names =
        localNames(tools.stream().map(ToolDescriptor::name).sorted().toList());
    return tools.stream()
        .map(
            tool ->
                new InventoryRecord(
                    List.of(
                        "tool:" + namespace + "/" + requireNonNull(names.get(tool.name())),
                        tool.version(),
                        capability(tool.capability(), namespace),
                        tool.sideEffect().jsonName(),
                        digest(tool))))
        .toList();
  }

  /** Of names that map alike, one that needs no mapping keeps it and the others end in a hash. */
  private static Map<String, String> localNames(List<String> names) {
    Map<String, Long> wanted = names.stream().collect(groupingBy(Projection::mapped, counting()));
    Set<String> taken = new HashSet<>(wanted.keySet());
    Map<String, String> local = new HashMap<>();
    for (String name : names) {
      String chosen = mapped(name);
      if (requireNonNull(wanted.get(chosen)) > 1 && !chosen.equals(name)) {
        String stem = cut(chosen, MAX_NAME - HASH_LENGTH - 1);
        String hash = name;
        do {
          hash = Hashes.sha256(hash);
          chosen = stem + "-" + cut(hash, HASH_LENGTH);
        } while (!taken.add(chosen));
      }
      local.put(name, chosen);
    }
    return local;
  }

  private static String mapped(String name) {
    String lower = name.toLowerCase(Locale.ROOT).replace('_', '-');
    return cut(lower.startsWith("-") ? "tool" + lower : lower, MAX_NAME);
  }

  private static String cut(String text, int length) {
    return text.substring(0, Math.min(text.length(), length));
  }

  private static String capability(String stated, String namespace) {
    String name = stated.replace('_', '-');
    return name.startsWith("capability:") ? name : "capability:" + namespace + "/" + name;
  }

  private static String digest(ToolDescriptor tool) {
    ObjectNode schemas = JsonNodeFactory.instance.objectNode();
    schemas.set("input", tool.inputSchema().toTree());
    schemas.set("output", Json.parse(tool.outputSchema().map(InputSchema::toJson).orElse("null")));
    return "sha256:" + Hashes.sha256(CanonicalJson.write(schemas));
  }
}
