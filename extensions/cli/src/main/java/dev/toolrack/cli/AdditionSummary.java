package dev.toolrack.cli;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.toolrack.Connector;
import dev.toolrack.RegistrationStatus;
import dev.toolrack.Risk;
import dev.toolrack.RiskException;
import dev.toolrack.Tool;
import dev.toolrack.Tools;
import dev.toolrack.http.HttpTarget;
import dev.toolrack.openapi.OAuthFlow;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The summary of a command that adds tools: what changed, and which secrets are still to set. */
final class AdditionSummary {
  static final String REPLACE =
      "Go ahead even if it removes a tool that is in use, or loses a guard.";

  /** A new host has its own remedies, so that no script with --replace can leak a secret. */
  static final Set<Risk> REPLACEABLE = Set.of(Risk.REMOVAL, Risk.LOST_GUARD);

  private static final int MAX_NAMED = 5;

  private final CommandContext session;
  private final List<Tool> tools;
  private final @Nullable String slug;
  private final List<String> added = new ArrayList<>();
  private final List<String> replaced = new ArrayList<>();
  private final List<String> removed = new ArrayList<>();
  private final List<String> wereDisabled = new ArrayList<>();

  /** Notes what adding the tools will change, so it is made before they are added. */
  AdditionSummary(CommandContext session, List<Tool> tools, @Nullable String slug) {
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
  }

  /** Adds a connector, or replaces an earlier version of it. */
  static AdditionSummary register(CommandContext session, Connector connector, boolean replace) {
    AdditionSummary addition = new AdditionSummary(session, connector.tools(), connector.slug());
    try {
      session
          .rack()
          .connectors()
          .register(connector, replace ? REPLACEABLE.toArray(Risk[]::new) : new Risk[0]);
    } catch (RiskException e) {
      throw new CommandException(
          e.reasons()
              + (REPLACEABLE.containsAll(e.risks())
                  ? " Pass --replace to go ahead, or choose another --name."
                  : ""));
    }
    return addition;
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
    for (Tool tool : tools) {
      if (tool.isEnabled() && !session.tool(tool.name()).isEnabled()) {
        session
            .out()
            .line(
                tool.name() + " stays disabled until 'toolrack tools enable " + tool.name() + "'.");
      }
    }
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
  void printSecrets(Map<String, String> contents, List<OAuthFlow> flows) {
    printSecrets(session, secretsToSet(), contents, flows);
  }

  static void printSecrets(
      CommandContext session,
      List<String> missing,
      Map<String, String> contents,
      List<OAuthFlow> flows) {
    if (!missing.isEmpty()) {
      session.out().heading("Secrets still to set");
    }
    for (String name : missing) {
      List<OAuthFlow> ways = flows.stream().filter(flow -> flow.secret().equals(name)).toList();
      for (OAuthFlow flow : ways) {
        session
            .out()
            .line(
                "  "
                    + SecretsCommand.toSet(session, flow)
                    + (flow.authorizeUrl() == null
                        ? "  # one token for all callers"
                        : "  # each user signs in"));
      }
      if (!ways.isEmpty()) {
        continue;
      }
      String content = contents.get(name);
      session
          .out()
          .line(
              "  "
                  + SecretsCommand.toSet(session, name)
                  + (content == null ? "" : "  # " + content));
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
