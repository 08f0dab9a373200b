package dev.toolrack.rackfile;

import dev.toolrack.Connector;
import dev.toolrack.Rack;
import dev.toolrack.Target;
import dev.toolrack.Tenant;
import dev.toolrack.Tool;
import dev.toolrack.Toolset;
import dev.toolrack.http.HttpTarget;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads a rack file's sections, and the files, documents and servers that they name. */
final class ContentsReader {
  static final String MCP = "mcp";

  private final FileLocation file;
  private final Rack rack;
  private final Map<String, Target> targets;
  private final HttpTarget.Builder download;

  ContentsReader(
      FileLocation file, Rack rack, Map<String, Target> targets, HttpTarget.Builder download) {
    this.file = file;
    this.rack = rack;
    this.targets = targets;
    this.download = download;
  }

  /** What is quick to check comes first, so that a typing error costs no download. */
  RackContents read(Function<String, @Nullable String> environment) {
    FilePart root =
        Variables.replaceIn(
            FileText.read(file, !file.fileName().matches("(?is).*\\.json")), environment);
    RackSchema.check(root);
    root.get("mcpServers").items().forEach(LiteralSecrets::refuseIn);
    RackContents contents =
        new RackContents(root, root.has("id") ? root.get("id").text() : file.fileName());
    for (FilePart entry : root.get("tools").items()) {
      (entry.value().isTextual() ? ToolFile.definitionsIn(entry.namedFile()) : List.of(entry))
          .forEach(definition -> addTool(contents, definition));
    }
    root.get("toolsets").members().forEach((name, entry) -> addToolset(contents, name, entry));
    for (FilePart entry : root.get("scripts").items()) {
      addConnector(contents, entry, script(entry));
    }
    for (FilePart entry : root.get("apis").items()) {
      addConnector(contents, entry, ApiEntry.read(entry, downloadFor(entry), contents));
    }
    for (FilePart entry : root.get("mcpServers").items()) {
      Target mcp = target(entry, MCP);
      addConnector(contents, entry, ServerEntry.read(entry, mcp, rack, contents));
    }
    return contents;
  }

  private static void addTool(RackContents contents, FilePart definition) {
    Tool tool = ToolFile.tool(definition);
    if (tool.type().isEmpty()) {
      throw definition.refuse(
          "tool \""
              + tool.name()
              + "\": type is missing. Add one, such as http, and its configuration.");
    }
    add(contents.tools(), "tool", tool.name(), new RackContents.Listed<>(tool, definition));
  }

  private static void addToolset(RackContents contents, String name, FilePart entry) {
    if (entry.has("name") && !entry.get("name").text().equals(name)) {
      throw entry.get("name").refuse("name differs from the toolset's key. Leave it out.");
    }
    Toolset toolset = entry.attempt(() -> Toolset.fromJson(name, entry.without("name")));
    contents.toolsets().put(name, new RackContents.Listed<>(toolset, entry));
  }

  private static void addConnector(RackContents contents, FilePart entry, Connector connector) {
    if (connector.tools().isEmpty()) {
      throw entry.refuse("connector \"" + connector.slug() + "\": has no tool that can be used.");
    }
    add(
        contents.connectors(),
        "connector",
        connector.slug(),
        new RackContents.Listed<>(connector, entry));
  }

  private static <T> void add(
      Map<String, RackContents.Listed<T>> all,
      String kind,
      String name,
      RackContents.Listed<T> listed) {
    RackContents.Listed<T> first = all.putIfAbsent(name, listed);
    if (first != null) {
      throw listed
          .part()
          .refuse(
              "%s \"%s\": is also at %s. Rename one, or remove it."
                  .formatted(kind, name, first.part().place()));
    }
  }

  /** The target comes first, since a host without one lacks the classes that read a script. */
  private Connector script(FilePart entry) {
    FileLocation script = entry.get("file").namedFile();
    boolean isPython = script.fileName().matches("(?is).*\\.py");
    return ScriptEntry.read(entry, script, target(entry, isPython ? "python" : "javascript"));
  }

  private Target target(FilePart entry, String type) {
    Target target = targets.get(type);
    if (target == null) {
      throw entry.refuse("this needs the rack's " + type + " target. Pass it to RackFile.targets.");
    }
    checkAllowed(entry, target);
    return target;
  }

  /** Nothing is downloaded for a tenant that its own tools could not fetch. */
  private HttpTarget.Builder downloadFor(FilePart entry) {
    if (!(rack instanceof Tenant tenant)) {
      return download;
    }
    try (HttpTarget http = download.build()) {
      checkAllowed(entry, http);
    }
    return download.copy().within(tenant.limits());
  }

  /** The rack refuses such tools too, but only after something was downloaded or run. */
  private void checkAllowed(FilePart entry, Target target) {
    if (rack instanceof Tenant tenant && !tenant.limits().allows(target)) {
      throw entry.refuse(
          "the host does not allow this tenant tools of type " + target.type() + ".");
    }
  }
}
