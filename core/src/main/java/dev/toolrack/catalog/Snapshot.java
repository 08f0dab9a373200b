package dev.toolrack.catalog;

import dev.toolrack.Secret;
import dev.toolrack.ToolDescriptor;
import dev.toolrack.ToolOverride;
import dev.toolrack.Toolset;
import dev.toolrack.redaction.Redactor;
import dev.toolrack.text.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The catalog at one moment. Nothing in it changes, so a call reads it without a lock.
 *
 * @param shadowed stored tools that have the name of a Java tool of this process
 * @param composites the tools that name other tools to call
 * @param records extensions' records, by {@code kind/key}
 * @param lists remembers what each view offers; the key of the whole rack is empty
 */
public record Snapshot(
    NameMap<CatalogEntry> tools,
    NameMap<CatalogEntry> shadowed,
    NameMap<CatalogEntry> composites,
    NameMap<ConnectorState> connectors,
    NameMap<ToolsetState> toolsets,
    SecretTable secrets,
    NameMap<String> records,
    Switches switches,
    NameMap<UnreadableEntry> unreadable,
    Map<Optional<String>, List<ToolDescriptor>> lists) {

  static Snapshot empty() {
    return new Snapshot(
        new NameMap<>(),
        new NameMap<>(),
        new NameMap<>(),
        new NameMap<>(),
        new NameMap<>(),
        new SecretTable(new NameMap<>()),
        new NameMap<>(),
        Switches.none(),
        new NameMap<>(),
        new ConcurrentHashMap<>());
  }

  /** Returns one of the rack's own secrets. */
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
      offer = state == null ? null : state.offers().get(name);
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
          .offers()
          .values()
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

  /** Returns whether an operator has disabled a tool, or a toolset fixes one of its arguments. */
  boolean isGuarded(String tool) {
    return switches.isToolOff(tool)
        || toolsets.sorted().values().stream()
            .anyMatch(state -> !state.toolset().fixedIn(tool).isEmpty());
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
            (state == null ? tools.sorted().keySet() : state.offers().keySet())
                .stream().map(name -> offered(toolset, name)).filter(Objects::nonNull).toList());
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
