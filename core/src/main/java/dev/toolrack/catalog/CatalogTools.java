package dev.toolrack.catalog;

import static java.util.Objects.requireNonNull;

import dev.toolrack.DuplicateNameException;
import dev.toolrack.Finding;
import dev.toolrack.Tool;
import dev.toolrack.ToolFunction;
import dev.toolrack.ToolHandler;
import dev.toolrack.Tools;
import dev.toolrack.binding.Binding;
import dev.toolrack.binding.JavaTool;
import dev.toolrack.lint.Lint;
import dev.toolrack.text.Text;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** A rack's tools. */
public final class CatalogTools implements Tools {
  private final Catalog catalog;
  private final Installer installer;

  private final Binding binding;

  public CatalogTools(Catalog catalog, Binding binding) {
    this.binding = binding;
    this.catalog = catalog;
    this.installer = new Installer(catalog);
  }

  @Override
  public void register(Tool tool) {
    registerAll(List.of(tool));
  }

  @Override
  public void register(Tool tool, ToolHandler handler) {
    CatalogEntry installed = installer.install(tool, null, requireNonNull(handler, "handler"));
    catalog.changeLocally(draft -> draft.addTool(installed));
  }

  @Override
  public <R extends Record> void register(Tool tool, Class<R> type, ToolFunction<R> function) {
    JavaTool derived = JavaTool.of(binding, tool, type, function);
    register(derived.tool(), derived.handler());
  }

  @Override
  public List<Tool> registerMethods(Object target) {
    List<JavaTool> methods = JavaTool.methodsOf(binding, requireNonNull(target, "target"));
    registerLocal(methods);
    return methods.stream().map(JavaTool::tool).toList();
  }

  @Override
  public void registerAll(Map<Tool, ToolHandler> tools) {
    registerLocal(
        tools.entrySet().stream()
            .map(tool -> new JavaTool(tool.getKey(), requireNonNull(tool.getValue(), "handler")))
            .toList());
  }

  private void registerLocal(List<JavaTool> tools) {
    refuseRepeats(tools.stream().map(java -> java.tool().name()));
    List<CatalogEntry> installed =
        tools.stream().map(java -> installer.install(java.tool(), null, java.handler())).toList();
    catalog.changeLocally(draft -> installed.forEach(draft::addTool));
  }

  @Override
  public void registerAll(Collection<Tool> tools) {
    List<CatalogEntry> installed = install(tools);
    catalog.change(draft -> installed.forEach(draft::addTool));
  }

  @Override
  public void putAll(Collection<Tool> tools) {
    List<CatalogEntry> installed = install(tools);
    catalog.change(draft -> installed.forEach(tool -> put(draft, tool)));
  }

  private static void refuseRepeats(Stream<String> names) {
    Optional<String> repeated = Text.firstRepeated(names);
    if (repeated.isPresent()) {
      throw new DuplicateNameException(
          Text.subject("tool", repeated.get()) + "name is used by two of the tools. Rename one.");
    }
  }

  private List<CatalogEntry> install(Collection<Tool> tools) {
    refuseRepeats(tools.stream().map(Tool::name));
    return tools.stream().map(tool -> installer.install(tool, null, null)).toList();
  }

  @Override
  public void replace(Tool tool) {
    replaceWith(installer.install(tool, null, null));
  }

  @Override
  public void replace(Tool tool, ToolHandler handler) {
    replaceWith(installer.install(tool, null, requireNonNull(handler, "handler")));
  }

  @Override
  public <R extends Record> void replace(Tool tool, Class<R> type, ToolFunction<R> function) {
    JavaTool derived = JavaTool.of(binding, tool, type, function);
    replace(derived.tool(), derived.handler());
  }

  private void replaceWith(CatalogEntry tool) {
    catalog.change(
        draft -> {
          String name = tool.name();
          if (!draft.isUnreadable(StoredForm.TOOL, name)) {
            draft.requireTool(name);
          }
          if (!tool.isLocal() && draft.local(name) != null && draft.stored(name) != null) {
            throw new DuplicateNameException(
                Text.subject("tool", name)
                    + "is a Java tool here, and storing its replacement would overwrite the stored"
                    + " tool that it hides. Remove the Java tool first.");
          }
          put(draft, tool);
        });
  }

  private static void put(Draft draft, CatalogEntry tool) {
    String name = tool.name();
    CatalogEntry old =
        (tool.isLocal() || draft.stored(name) == null)
            ? draft.tools().get(name)
            : draft.stored(name);
    UnreadableEntry unreadable =
        draft.base().unreadable().get(UnreadableEntry.key(StoredForm.TOOL, name));
    draft.setLocal(name, null);
    draft.setTool(
        tool.inConnector(
            old != null ? old.connector() : unreadable != null ? unreadable.connector() : null));
  }

  @Override
  public void enable(String name) {
    catalog.change(
        draft -> {
          CatalogEntry shared =
              draft.tools().get(name) != null
                  ? null
                  : draft.shared().map(rack -> rack.tools().get(name)).orElse(null);
          if (shared != null && !shared.tool().isEnabled()) {
            throw Draft.racks("tool", name, "The rack has disabled it.");
          }
          boolean isAway =
              draft.tools().get(name) == null
                  && (shared != null || draft.base().switches().isToolOff(name));
          draft.switchTool(
              name, (isAway || draft.requireTool(name).definition().isEnabled()) ? null : true);
        });
  }

  @Override
  public void disable(String name) {
    catalog.change(draft -> draft.switchTool(draft.requireTool(name).name(), false));
  }

  @Override
  public boolean remove(String name) {
    return catalog.changeIf(
        draft -> {
          CatalogEntry tool = draft.tools().get(name);
          if (tool == null && !draft.isUnreadable(StoredForm.TOOL, name)) {
            if (draft.seen().tools().get(name) != null) {
              throw Draft.racks("tool", name, "Disable it instead.");
            }
            return false;
          }
          if (tool != null && tool.isLocal()) {
            draft.setLocal(name, null);
          } else {
            draft.setStored(name, null);
          }
          draft.dismiss(List.of(name));
          String slug = tool == null ? null : tool.connector();
          ConnectorState connector = slug == null ? null : draft.base().connectors().get(slug);
          if (slug != null && connector != null && draft.base().isGuarded(name)) {
            draft.setConnector(slug, connector.withOtherTool(name));
          }
          return true;
        });
  }

  @Override
  public Optional<Tool> get(String name) {
    return Optional.ofNullable(catalog.snapshot().tools().get(name)).map(CatalogEntry::tool);
  }

  @Override
  public Optional<String> connectorOf(String name) {
    return Optional.ofNullable(catalog.snapshot().tools().get(name)).map(CatalogEntry::connector);
  }

  @Override
  public List<Tool> list() {
    return where(tool -> true);
  }

  @Override
  public List<Tool> inConnector(String slug) {
    return where(tool -> slug.equals(tool.connector()));
  }

  @Override
  public List<Tool> withTag(String tag) {
    return where(tool -> tool.tool().tags().contains(tag));
  }

  @Override
  public List<Tool> search(String words) {
    Snapshot now = catalog.snapshot();
    return catalog.search(now, null, words, Integer.MAX_VALUE, tool -> true).stream()
        .map(found -> requireNonNull(now.tools().get(found.name())).tool())
        .toList();
  }

  @Override
  public List<Finding> lint() {
    return list().stream().flatMap(tool -> lint(tool).stream()).toList();
  }

  @Override
  public List<Finding> lint(Tool tool) {
    List<Finding> findings = new ArrayList<>(Lint.check(tool));
    tool.type().map(catalog.targets()::get).ifPresent(target -> findings.addAll(target.lint(tool)));
    return List.copyOf(findings);
  }

  private List<Tool> where(Predicate<CatalogEntry> test) {
    return catalog.snapshot().tools().sorted().values().stream()
        .filter(test)
        .map(CatalogEntry::tool)
        .toList();
  }
}
