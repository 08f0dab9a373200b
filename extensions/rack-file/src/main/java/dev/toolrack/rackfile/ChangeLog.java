package dev.toolrack.rackfile;

import com.fasterxml.jackson.databind.JsonNode;
import dev.toolrack.Connector;
import dev.toolrack.Tool;
import dev.toolrack.Toolset;
import dev.toolrack.json.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Gathers what an application of a rack file changes, by comparing before and after. */
final class ChangeLog {
  /** Deep enough for {@code configuration.http.url}. */
  private static final int MAX_FIELD_DEPTH = 3;

  private final List<RackChanges.Change> changes = new ArrayList<>();
  private final List<String> notes = new ArrayList<>();

  static String word(RackChanges.Kind kind) {
    return kind.name().toLowerCase(Locale.ROOT);
  }

  void note(RackChanges.Kind kind, String name, String text) {
    notes.add(word(kind) + " " + name + " " + text);
  }

  void add(RackChanges.Action action, RackChanges.Kind kind, String name) {
    changes.add(new RackChanges.Change(action, kind, name, List.of()));
  }

  void tool(String name, @Nullable Tool before, @Nullable Tool after) {
    compare(RackChanges.Kind.TOOL, name, before, after, tool -> Json.parse(tool.toJson()));
  }

  void toolset(String name, @Nullable Toolset before, @Nullable Toolset after) {
    compare(RackChanges.Kind.TOOLSET, name, before, after, Toolset::toJson);
  }

  void connector(String slug, @Nullable Connector before, @Nullable Connector after) {
    compare(
        RackChanges.Kind.CONNECTOR,
        slug,
        before,
        after,
        one -> Json.tree(Map.of("name", one.name())));
    Map<String, Tool> old = toolsOf(before);
    toolsOf(after).forEach((name, tool) -> tool(name, old.remove(name), tool));
    old.forEach((name, tool) -> tool(name, tool, null));
  }

  private static Map<String, Tool> toolsOf(@Nullable Connector connector) {
    Map<String, Tool> tools = new TreeMap<>();
    if (connector != null) {
      connector.tools().forEach(tool -> tools.put(tool.name(), tool));
    }
    return tools;
  }

  private <T> void compare(
      RackChanges.Kind kind,
      String name,
      @Nullable T before,
      @Nullable T after,
      Function<T, JsonNode> json) {
    if (before == null || after == null) {
      add(before == null ? RackChanges.Action.ADD : RackChanges.Action.REMOVE, kind, name);
    } else if (!before.equals(after)) {
      List<String> fields = new ArrayList<>();
      addFields(fields, "", 0, json.apply(before), json.apply(after));
      changes.add(new RackChanges.Change(RackChanges.Action.UPDATE, kind, name, fields));
    }
  }

  private static void addFields(
      List<String> fields, String path, int depth, JsonNode before, JsonNode after) {
    if (before.isObject() && after.isObject() && depth < MAX_FIELD_DEPTH) {
      Set<String> names = new TreeSet<>();
      before.fieldNames().forEachRemaining(names::add);
      after.fieldNames().forEachRemaining(names::add);
      for (String name : names) {
        addFields(
            fields,
            depth == 0 ? name : path + "." + name,
            depth + 1,
            before.path(name),
            after.path(name));
      }
    } else if (!before.equals(after)) {
      fields.add(FilePart.printable(path));
    }
  }

  RackChanges finish(List<String> unsetSecrets, RackContents file) {
    return new RackChanges(
        changes,
        notes.stream().map(FilePart::printable).toList(),
        unsetSecrets,
        file.oauthFlows(),
        file.commands());
  }
}
