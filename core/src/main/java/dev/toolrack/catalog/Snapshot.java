package dev.toolrack.catalog;

import dev.toolrack.AllowedHosts;
import dev.toolrack.Secret;
import dev.toolrack.ToolDescriptor;
import dev.toolrack.ToolOverride;
import dev.toolrack.Toolset;
import dev.toolrack.redaction.Redactor;
import dev.toolrack.search.ToolSearch;
import dev.toolrack.text.Text;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The catalog at one moment. Nothing in it changes, so a call reads it without a lock.
 *
 * @param shadowed stored tools that have the name of a Java tool of this process
 * @param composites the tools that name other tools to call
 * @param overriders the toolsets, by each {@linkplain ToolsetState#namesInOverrides name in their
 *     overrides}
 * @param records extensions' records, by {@code kind/key}
 * @param layers what it was made of, if it is what a tenant sees
 * @param lists remembers what each view offers; the key of the whole rack is empty
 */
public record Snapshot(
    NameMap<CatalogEntry> tools,
    NameMap<CatalogEntry> shadowed,
    NameMap<CatalogEntry> composites,
    NameMap<ConnectorState> connectors,
    NameMap<ToolsetState> toolsets,
    NameMap<NameMap<Boolean>> overriders,
    SecretTable secrets,
    NameMap<String> records,
    Switches switches,
    NameMap<UnreadableEntry> unreadable,
    @Nullable Layers layers,
    Map<Optional<String>, List<ToolDescriptor>> lists) {

  static Snapshot empty() {
    return new Snapshot(
        new NameMap<>(),
        new NameMap<>(),
        new NameMap<>(),
        new NameMap<>(),
        new NameMap<>(),
        new NameMap<>(),
        SecretTable.empty(),
        new NameMap<>(),
        Switches.none(),
        new NameMap<>(),
        null,
        new ConcurrentHashMap<>());
  }

  /** The rack's snapshot and a tenant's own, which lies over it. */
  record Layers(Snapshot rack, Snapshot own) {}

  /** Returns the rack's own snapshot, which may be this one. */
  public Snapshot rack() {
    return layers == null ? this : layers.rack;
  }

  /** Returns what it has without what the rack shares, which for the rack is everything. */
  Snapshot own() {
    return layers == null ? this : layers.own;
  }

  /** Returns whether nothing was changed between the two, which a mere read of the store can be. */
  boolean holdsSameAs(Snapshot other) {
    return own().sharesPartsWith(other.own()) && rack().sharesPartsWith(other.rack());
  }

  @SuppressWarnings("ReferenceEquality") // A part is replaced when it changes.
  private boolean sharesPartsWith(Snapshot other) {
    return tools == other.tools
        && shadowed == other.shadowed
        && connectors == other.connectors
        && toolsets == other.toolsets
        && secrets == other.secrets
        && records == other.records
        && switches == other.switches
        && unreadable == other.unreadable;
  }

  /** Returns whether the tool of this name is a tenant's own. */
  public boolean isTenants(String tool) {
    return layers != null && layers.own.tools.get(tool) != null;
  }

  /** Returns whether a tenant has hidden the rack's tool of this name. */
  public boolean hidesRacks(String tool) {
    return rack().tools.get(tool) != null && (isTenants(tool) || tools.get(tool) == null);
  }

  /** Returns where a secret may go, if the rack's tools take it from the calling tenant. */
  public @Nullable AllowedHosts perTenant(String secret) {
    return rack().secrets.perTenant().get(secret);
  }

  public @Nullable String toolsetId(@Nullable String name) {
    ToolsetState state = name == null ? null : toolsets.get(name);
    return state == null ? null : state.stored().id();
  }

  /** Returns whether a view has the same tools as the rack's view of that name. */
  @SuppressWarnings("ReferenceEquality") // The overlay replaces what a tenant sees differently.
  boolean sharesView(@Nullable String toolset) {
    return toolset == null
        ? tools == rack().tools
        : toolsets.get(toolset) == rack().toolsets.get(toolset);
  }

  List<ToolDescriptor> search(
      ToolSearch indexes,
      @Nullable String toolset,
      String query,
      int limit,
      Predicate<ToolDescriptor> filter) {
    indexes.keepOnly(name -> toolsets.get(name) != null);
    ToolsetState state = toolset == null ? null : toolsets.get(toolset);
    Object version = Arrays.asList(tools, state);
    return toolset != null && state == null
        ? List.of()
        : indexes.search(
            new ToolSearch.Scope(toolset, version, () -> descriptors(toolset), filter),
            query,
            limit);
  }

  /** Returns one of its own secrets. What a tenant sees has only the tenant's. */
  public @Nullable Secret secret(String name) {
    return secrets.get(name);
  }

  /** Returns the redactor that every call starts with. */
  public Redactor redactor() {
    return secrets.redactor();
  }

  /** Returns whether that redactor knows the value of the secret of this name. */
  public boolean redacts(String secret) {
    return secrets.isAlwaysRedacted(secret);
  }

  /** Finds a tool, enabled or not, in a toolset or, given none, in the whole rack. */
  public @Nullable OfferedTool resolve(@Nullable String toolset, String name) {
    OfferedTool offer;
    if (toolset == null) {
      CatalogEntry tool = tools.get(name);
      offer = tool == null ? null : tool.plain();
    } else {
      ToolsetState state = toolsets.get(toolset);
      offer = state == null ? null : state.offer(name, tools);
    }
    return offer != null && offer.entry().isRunnable() ? offer : null;
  }

  /** Like {@link #resolve}, by the name that the tool was registered under. */
  public @Nullable OfferedTool resolveRegistered(@Nullable String toolset, String name) {
    Toolset set = toolset(toolset);
    ToolOverride override = set == null ? null : set.overrides().get(name);
    OfferedTool offer = resolve(toolset, override == null ? name : override.name().orElse(name));
    return offer != null && offer.entry().name().equals(name) ? offer : null;
  }

  public @Nullable Toolset toolset(@Nullable String name) {
    ToolsetState state = name == null ? null : toolsets.get(name);
    return state == null ? null : state.toolset();
  }

  /** Returns a view's tools in no order, disabled ones too. */
  List<ToolDescriptor> descriptors(@Nullable String toolset) {
    List<ToolDescriptor> all = new ArrayList<>();
    if (toolset == null) {
      tools.forEach((name, tool) -> all.add(tool.plain().descriptor()));
    } else {
      Objects.requireNonNull(toolsets.get(toolset))
          .offers(tools)
          .forEach(offer -> all.add(offer.descriptor()));
    }
    return all;
  }

  public boolean isEnabled(CatalogEntry tool) {
    String slug = tool.connector();
    // A connector is missing only if it is unreadable, and then its tools must not run.
    return tool.tool().isEnabled()
        && (slug == null || (connectors.get(slug) != null && !switches.isConnectorOff(slug)));
  }

  /** Returns whether an operator has disabled a tool, or a toolset's override guards it. */
  boolean isGuarded(String tool) {
    return switches.isToolOff(tool)
        || toolsets.sorted().values().stream()
            .anyMatch(state -> Guards.isGuard(state.toolset().overrides().get(tool)));
  }

  public @Nullable ToolDescriptor offered(@Nullable String toolset, String name) {
    OfferedTool offer = resolve(toolset, name);
    return offer != null && isEnabled(offer.entry()) ? offer.descriptor() : null;
  }

  public List<ToolDescriptor> list(@Nullable String toolset) {
    ToolsetState state = toolset == null ? null : toolsets.get(toolset);
    if (toolset != null && state == null) {
      return List.of();
    }
    return lists.computeIfAbsent(
        Optional.ofNullable(toolset),
        key ->
            descriptors(toolset).stream()
                .map(ToolDescriptor::name)
                .sorted()
                .map(name -> offered(toolset, name))
                .filter(Objects::nonNull)
                .toList());
  }

  public List<String> warnings() {
    List<String> warnings = new ArrayList<>();
    for (CatalogEntry tool : tools.sorted().values()) {
      if (!tool.isRunnable()) {
        warnings.add(
            Text.subject("tool", tool.tool().name())
                + "is not offered, because no target of type "
                + tool.tool().type().orElseThrow()
                + " is installed.");
      }
    }
    unreadable.sorted().values().forEach(entry -> warnings.add(entry.warning()));
    for (String name : shadowed.sorted().keySet()) {
      warnings.add(
          Text.subject("tool", name)
              + "the stored tool is not offered, because a Java tool has the same name.");
    }
    for (ToolsetState state : toolsets.sorted().values()) {
      state.problems().forEach(problem -> warnings.add(String.valueOf(problem.getMessage())));
    }
    return List.copyOf(warnings);
  }
}
