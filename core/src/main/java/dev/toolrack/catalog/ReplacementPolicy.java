package dev.toolrack.catalog;

import dev.toolrack.Connector;
import dev.toolrack.DefinitionException;
import dev.toolrack.Risk;
import dev.toolrack.RiskException;
import dev.toolrack.Target;
import dev.toolrack.Tool;
import dev.toolrack.ToolOverride;
import dev.toolrack.Toolset;
import dev.toolrack.text.Text;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Decides whether a connector may take the place of what the rack has: what it would remove or
 * unguard, and where it would newly send a secret. It looks at the catalog before the change.
 */
final class ReplacementPolicy {
  private static final int MAX_REASONS = 8;
  private static final int MAX_NAMED = 3;

  private final Snapshot base;
  private final Snapshot origin;
  private final Connector next;
  private final Map<String, Target> targets;
  private final @Nullable ConnectorState old;
  private final Map<String, Tool> before = new TreeMap<>();
  private final Map<String, Tool> after = new TreeMap<>();
  private final List<Toolset> toolsets;
  private final Map<Risk, List<String>> reasons = new EnumMap<>(Risk.class);

  /** Every name that the connector has had and may still matter. */
  private final Set<String> known = new TreeSet<>();

  /** The guarded tools that may be among the new ones under another name. */
  private final Set<String> suspected = new HashSet<>();

  private ReplacementPolicy(Draft draft, Connector next, Map<String, Target> targets) {
    this.base = draft.base();
    this.origin = draft.origin();
    this.next = next;
    this.targets = targets;
    this.old = base.connectors().get(next.slug());
    this.toolsets = base.toolsets().sorted().values().stream().map(ToolsetState::toolset).toList();
    draft.toolsOf(next.slug()).forEach(tool -> before.put(tool.name(), tool.definition()));
    next.tools().forEach(tool -> after.put(tool.name(), tool));
    known.addAll(before.keySet());
    known.addAll(old == null ? Set.of() : old.otherTools());
  }

  /** Refuses the connector, or returns what the catalog must remember of it. */
  static ConnectorState admit(
      Draft draft, Connector next, Set<Risk> accepted, Map<String, Target> targets) {
    ReplacementPolicy policy = new ReplacementPolicy(draft, next, targets);
    policy.refuseWhatIsNoNewVersion();
    policy.findLostGuards();
    policy.findRemovals();
    policy.findNewHosts();
    policy.refuseUnless(accepted);
    return policy.nextState();
  }

  private void refuseWhatIsNoNewVersion() {
    if (before.isEmpty()) {
      return;
    }
    if (after.isEmpty()) {
      throw new DefinitionException(
          "connector",
          next.slug(),
          "the replacement has no tools, so nothing was changed. To empty it, remove it.");
    }
    // Or else adding shop.js would wipe out the API that was imported as Shop.
    Set<String> oldTypes = types(before.values());
    Set<String> newTypes = types(after.values());
    if (!oldTypes.isEmpty()
        && !newTypes.isEmpty()
        && Collections.disjoint(oldTypes, newTypes)
        && Collections.disjoint(before.keySet(), after.keySet())) {
      throw new DefinitionException(
          "connector",
          next.slug(),
          "has %s tools, and the replacement has only other tools, of type %s. Choose another name, or remove it first."
              .formatted(String.join(" and ", oldTypes), String.join(" and ", newTypes)));
    }
  }

  private static Set<String> types(Collection<Tool> tools) {
    return tools.stream()
        .flatMap(tool -> tool.type().stream())
        .collect(Collectors.toCollection(TreeSet::new));
  }

  private void findLostGuards() {
    for (String name : known) {
      if (base.switches().isToolOff(name)) {
        suspect(name, "is disabled", this::isOffered);
      }
      Tool was = before.get(name);
      if (was != null && was.requiresApproval()) {
        suspect(name, "requires approval", other -> !other.requiresApproval());
        if (after.containsKey(name) && !after.get(name).requiresApproval()) {
          add(Risk.LOST_GUARD, name + " requires approval, and would no longer.");
        }
      }
      for (Toolset toolset : toolsets) {
        if (requiresApproval(toolset, name) && toolset.connectors().contains(next.slug())) {
          suspect(
              name,
              "requires approval in the toolset " + toolset.name(),
              other -> !requiresApproval(toolset, other.name()));
        }
        Set<String> fixed = toolset.fixedIn(name);
        if (!fixed.isEmpty() && toolset.connectors().contains(next.slug())) {
          suspect(
              name,
              fixes(toolset, name),
              other -> !toolset.fixedIn(other.name()).containsAll(fixed));
        }
      }
    }
  }

  private static boolean requiresApproval(Toolset toolset, String tool) {
    ToolOverride override = toolset.overrides().get(tool);
    return override != null && override.requiresApproval();
  }

  private boolean isOffered(Tool tool) {
    return Objects.requireNonNullElse(base.switches().tools().get(tool.name()), tool.isEnabled());
  }

  private static String fixes(Toolset toolset, String name) {
    return "has " + some(toolset.fixedIn(name)) + " fixed in the toolset " + toolset.name();
  }

  private void suspect(String name, String guard, Predicate<Tool> isUnguarded) {
    List<String> heirs =
        after.values().stream()
            .filter(other -> mayBe(name, other) && isUnguarded.test(other))
            .map(Tool::name)
            .toList();
    if (!heirs.isEmpty()) {
      suspected.add(name);
      add(
          Risk.LOST_GUARD,
          "%s %s, and may come back as %s without that guard.".formatted(name, guard, some(heirs)));
    }
  }

  /**
   * Any new tool may be one that has gone, since a rename often comes with other changes. A tool
   * that stays has moved only if another name now does exactly what it did.
   */
  private boolean mayBe(String name, Tool other) {
    if (!after.containsKey(name) && !known.contains(other.name())) {
      return true;
    }
    Tool was = before.get(name);
    return was != null
        && runsAlike(was, other)
        && !runsAlike(was, after.get(name))
        && !runsAlike(was, before.get(other.name()));
  }

  private static boolean runsAlike(Tool one, @Nullable Tool other) {
    return other != null
        && one.type().isPresent()
        && one.type().equals(other.type())
        && one.configuration().equals(other.configuration());
  }

  private void findRemovals() {
    for (String name : before.keySet()) {
      for (Toolset toolset : after.containsKey(name) ? List.<Toolset>of() : toolsets) {
        boolean overridden =
            toolset.connectors().contains(next.slug()) && toolset.overrides().containsKey(name);
        if (overridden || toolset.tools().contains(name)) {
          add(
              Risk.REMOVAL,
              toolset.fixedIn(name).isEmpty()
                  ? "The toolset " + toolset.name() + " would lose " + name + "."
                  : "It would remove " + name + ", which " + fixes(toolset, name) + ".");
        }
      }
    }
    String source = next.source().orElse(null);
    if (source != null
        && old != null
        && !source.equals(old.source())
        && !before.isEmpty()
        && !before.equals(after)) {
      add(
          Risk.REMOVAL,
          "It would replace "
              + some(before.keySet())
              + ", which came from another source. To keep both, choose another name.");
    }
  }

  /** A secret that has gone nowhere yet has no host that could be called new. */
  @SuppressWarnings("ReferenceEquality")
  private void findNewHosts() {
    Map<String, Set<String>> wanted = new TreeMap<>();
    if (next.isUntrusted()) {
      after.values().forEach(tool -> addDestinations(tool, wanted));
      wanted.keySet().removeIf(base.secrets()::isBound);
    }
    if (wanted.isEmpty()) {
      return;
    }
    Map<String, Set<String>> used = new HashMap<>();
    // A batch that first removes the old connector must not thereby forget where secrets went.
    for (Snapshot earlier : base == origin ? List.of(base) : List.of(base, origin)) {
      earlier.tools().forEach((name, tool) -> addDestinations(tool.definition(), used));
      earlier.shadowed().forEach((name, tool) -> addDestinations(tool.definition(), used));
      earlier.connectors().forEach((slug, state) -> addAll(state.secretDestinations(), used));
    }
    wanted.forEach(
        (secret, destinations) -> {
          Set<String> usual = used.getOrDefault(secret, destinations);
          List<String> fresh = destinations.stream().filter(to -> !usual.contains(to)).toList();
          if (!fresh.isEmpty()) {
            add(
                Risk.NEW_HOST,
                "It would send the secret %s to %s, and so far that has gone only to %s. Give the import a base URL, or bind the secret to its hosts."
                    .formatted(Text.quote(secret), some(fresh), some(usual)));
          }
        });
  }

  private void addDestinations(Tool tool, Map<String, Set<String>> all) {
    tool.type().map(targets::get).ifPresent(target -> addAll(target.secretDestinations(tool), all));
  }

  private static void addAll(Map<String, Set<String>> more, Map<String, Set<String>> all) {
    more.forEach((secret, to) -> all.computeIfAbsent(secret, name -> new TreeSet<>()).addAll(to));
  }

  private void add(Risk risk, String reason) {
    reasons.computeIfAbsent(risk, first -> new ArrayList<>()).add(reason);
  }

  private static String some(Collection<String> names) {
    String first =
        names.stream().limit(MAX_NAMED).map(Text::printable).collect(Collectors.joining(", "));
    return names.size() > MAX_NAMED
        ? first + " and " + (names.size() - MAX_NAMED) + " more"
        : first;
  }

  /** The gravest reasons come first, so that a long list never hides one. */
  private void refuseUnless(Set<Risk> accepted) {
    reasons.keySet().removeAll(accepted);
    List<String> all = new ArrayList<>();
    reasons.values().forEach(ofOneRisk -> all.addAll(0, ofOneRisk));
    if (!all.isEmpty()) {
      throw new RiskException(
          Text.subject("connector", next.slug())
              + "nothing was changed. "
              + String.join(" ", all.subList(0, Math.min(all.size(), MAX_REASONS)))
              + (all.size() > MAX_REASONS
                  ? " There are " + (all.size() - MAX_REASONS) + " more such reasons."
                  : ""),
          EnumSet.copyOf(reasons.keySet()));
    }
  }

  private ConnectorState nextState() {
    Set<String> others = new TreeSet<>();
    after.values().stream()
        .filter(tool -> tool.type().isEmpty())
        .forEach(tool -> others.add(tool.name()));
    // A guarded tool that has gone could come back renamed in any later version.
    known.stream()
        .filter(
            name -> !after.containsKey(name) && !suspected.contains(name) && base.isGuarded(name))
        .forEach(others::add);
    Map<String, Set<String>> destinations = new TreeMap<>();
    addAll(old == null ? Map.of() : old.secretDestinations(), destinations);
    before.values().forEach(tool -> addDestinations(tool, destinations));
    return new ConnectorState(next.name(), next.source().orElse(null), others, destinations);
  }
}
