package dev.toolrack.cli;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.toolrack.Connector;
import dev.toolrack.RegistrationStatus;
import dev.toolrack.Tool;
import dev.toolrack.Tools;
import dev.toolrack.Toolset;
import dev.toolrack.http.HttpTarget;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The summary of a command that adds tools: what changed, and which secrets are still to set. */
final class Addition {
  static final String REPLACE = "Go ahead even if a toolset loses a member or an override.";

  private static final int MAX_NAMED = 5;

  private final Session session;
  private final List<Tool> tools;
  private final @Nullable String slug;
  private final List<String> added = new ArrayList<>();
  private final List<String> replaced = new ArrayList<>();
  private final List<String> removed = new ArrayList<>();
  private final List<String> wereDisabled = new ArrayList<>();
  private final List<String> changedToolsets = new ArrayList<>();

  /** Notes what adding the tools will change, so it is made before they are added. */
  Addition(Session session, List<Tool> tools, @Nullable String slug) {
    this.session = session;
    this.tools = tools;
    this.slug = slug;
    Tools known = session.rack().tools();
    for (Tool tool : tools) {
      (known.get(tool.name()).isPresent() ? replaced : added).add(tool.name());
      if (known.get(tool.name()).filter(old -> !old.isEnabled()).isPresent()) {
        wereDisabled.add(tool.name());
      }
    }
    if (slug != null) {
      known.inConnector(slug).forEach(tool -> removed.add(tool.name()));
      removed.removeAll(Set.copyOf(replaced));
    }
    for (Toolset toolset : session.rack().toolsets().list()) {
      if (!Collections.disjoint(toolset.tools(), removed)
          || !Collections.disjoint(toolset.overrides().keySet(), removed)) {
        changedToolsets.add(toolset.name());
      }
    }
  }

  /** Adds a connector, or replaces an earlier version of it. */
  static Addition register(Session session, Connector connector, boolean replace) {
    List<Tool> earlier = session.rack().tools().inConnector(connector.slug());
    // Or else adding shop.js would wipe out the API that was imported as Shop.
    if (!earlier.isEmpty() && isApi(earlier) != isApi(connector.tools())) {
      throw new Refusal(
          "the connector "
              + connector.slug()
              + " is "
              + (isApi(earlier) ? "an API" : "a script")
              + ". Choose another --name, or remove it first.");
    }
    Addition addition = new Addition(session, connector.tools(), connector.slug());
    if (!replace && !addition.changedToolsets.isEmpty()) {
      throw new Refusal(
          "this would remove "
              + Messages.count(addition.removed.size(), "tool")
              + ", and with that members or overrides of the toolset "
              + String.join(", ", addition.changedToolsets)
              + ". Pass --replace to go ahead, or choose another --name.");
    }
    session.rack().connectors().register(connector);
    return addition;
  }

  private static boolean isApi(List<Tool> tools) {
    return tools.stream().anyMatch(tool -> tool.type().equals(Optional.of("http")));
  }

  List<String> replaced() {
    return replaced;
  }

  ObjectNode toJson() {
    ObjectNode json = Output.object().put("connector", slug);
    json.set("added", Output.array(added));
    json.set("replaced", Output.array(replaced));
    json.set("removed", Output.array(removed));
    return json.set("secretsToSet", Output.array(secretsToSet()));
  }

  void printChanges() {
    print("Added", added);
    print("Replaced", replaced);
    print("Removed", removed);
    print("Enabled", wereDisabled.stream().filter(name -> session.tool(name).isEnabled()).toList());
    if (slug != null
        && session
            .rack()
            .connectors()
            .registrationStatus(slug)
            .equals(Optional.of(RegistrationStatus.DISABLED))) {
      session
          .out()
          .line("The connector stays disabled until 'toolrack connectors enable " + slug + "'.");
    }
  }

  private void print(String verb, List<String> names) {
    if (!names.isEmpty()) {
      String some = String.join(", ", names.subList(0, Math.min(names.size(), MAX_NAMED)));
      session
          .out()
          .line(
              verb
                  + " "
                  + Messages.count(names.size(), "tool")
                  + (slug == null ? "" : " in the connector " + slug)
                  + ": "
                  + some
                  + (names.size() > MAX_NAMED
                      ? " and " + (names.size() - MAX_NAMED) + " more"
                      : ""));
    }
  }

  /** Lists the command for each secret that is missing, with what it holds if that is known. */
  void printSecrets(Map<String, String> contents) {
    List<String> missing = secretsToSet();
    if (!missing.isEmpty()) {
      session.out().heading("Secrets still to set");
    }
    for (String name : missing) {
      String content = contents.get(name);
      session
          .out()
          .line("  " + SecretsCommand.toSet(name) + (content == null ? "" : "  # " + content));
    }
  }

  private List<String> secretsToSet() {
    return tools.stream()
        .flatMap(tool -> HttpTarget.secretsOf(tool).stream())
        .distinct()
        .filter(name -> session.rack().secrets().allowedHosts(name).isEmpty())
        .sorted()
        .toList();
  }
}
