package dev.toolrack.catalog;

import static java.util.Objects.requireNonNull;

import dev.toolrack.DefinitionException;
import dev.toolrack.Store;
import dev.toolrack.StoreException;
import dev.toolrack.Target;
import dev.toolrack.json.Json;
import dev.toolrack.text.Text;
import dev.toolrack.text.Warnings;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Applies to a draft what other writers, or an earlier run, put in the store. */
final class Replay {
  private final Draft draft;
  private final Map<String, Target> targets;

  private Replay(Draft draft, Map<String, Target> targets) {
    this.draft = draft;
    this.targets = targets;
  }

  static Draft onto(Snapshot base, Store.Changes changes, Map<String, Target> targets) {
    Replay replay = new Replay(new Draft(base), targets);
    List<Store.Entry> entries = new ArrayList<>(changes.entries());
    if (changes.complete()) {
      Set<Store.Entry> gone = removalOfEverything(base);
      entries.forEach(entry -> gone.remove(new Store.Entry(entry.kind(), entry.key(), null)));
      entries.addAll(gone);
    }
    // Tools go last. A connector scans them, and there are none yet when a rack opens.
    entries.sort(Comparator.comparing(entry -> entry.kind().equals(StoredForm.TOOL)));
    for (Store.Entry entry : entries) {
      try {
        replay.apply(entry.kind(), entry.key(), Optional.ofNullable(entry.value()));
      } catch (DefinitionException e) {
        replay.leaveOut(entry, e);
      } catch (RuntimeException e) {
        throw new StoreException(
            "the stored " + entry.kind() + " " + Text.quote(entry.key()) + " is damaged", e);
      }
    }
    return replay.draft;
  }

  private static Set<Store.Entry> removalOfEverything(Snapshot base) {
    Set<Store.Entry> all = new HashSet<>();
    BiConsumer<String, String> add = (kind, key) -> all.add(new Store.Entry(kind, key, null));
    base.tools().forEach((name, tool) -> add.accept(StoredForm.TOOL, name));
    base.connectors().forEach((slug, connector) -> add.accept(StoredForm.CONNECTOR, slug));
    base.toolsets().forEach((name, toolset) -> add.accept(StoredForm.TOOLSET, name));
    base.secrets().names().forEach(name -> add.accept(Store.SECRET, name));
    base.secrets().perTenant().forEach((name, hosts) -> add.accept(StoredForm.PER_TENANT, name));
    base.switches().tools().forEach((name, on) -> add.accept(StoredForm.TOOL_SWITCH, name));
    base.switches()
        .connectors()
        .forEach((slug, on) -> add.accept(StoredForm.CONNECTOR_SWITCH, slug));
    base.unreadable().forEach((key, entry) -> add.accept(entry.kind(), entry.name()));
    base.records()
        .forEach(
            (path, value) -> {
              String[] kindAndKey = path.split("/", 2);
              add.accept(StoredForm.RECORD + kindAndKey[0], kindAndKey[1]);
            });
    return all;
  }

  private void apply(String kind, String key, Optional<String> text) {
    switch (kind) {
      case StoredForm.TOOL -> tool(key, text.orElse(null));
      case StoredForm.CONNECTOR -> connector(key, text.map(StoredForm::readConnector).orElse(null));
      case StoredForm.TOOLSET ->
          draft.setToolset(key, text.map(t -> StoredForm.readToolset(key, t)).orElse(null));
      case StoredForm.TOOL_SWITCH ->
          draft.switchTool(key, text.map(StoredForm::readSwitch).orElse(null));
      case StoredForm.CONNECTOR_SWITCH ->
          draft.switchConnector(key, text.map(StoredForm::readSwitch).orElse(null));
      case StoredForm.PER_TENANT ->
          draft.setPerTenant(key, text.map(StoredForm::readPerTenant).orElse(null));
      case Store.SECRET -> draft.setSecret(key, text.map(StoredForm::readSecret).orElse(null));
      default -> {
        if (kind.startsWith(StoredForm.RECORD)) {
          draft.setRecord(kind.substring(StoredForm.RECORD.length()), key, text.orElse(null));
        }
      }
    }
  }

  /** Drops what this rack had under the entry's name, which is out of date and may lack a guard. */
  private void leaveOut(Store.Entry entry, DefinitionException why) {
    String name = entry.key();
    String connector = null;
    if (entry.kind().equals(StoredForm.CONNECTOR)) {
      draft.setConnector(name, null);
    } else {
      apply(entry.kind(), name, Optional.empty());
    }
    if (entry.kind().equals(StoredForm.TOOL)) {
      connector = Json.parse(requireNonNull(entry.value())).path("connector").textValue();
    }
    String reason = String.valueOf(why.getMessage()).replace(Text.subject(entry.kind(), name), "");
    UnreadableEntry unreadable = new UnreadableEntry(entry.kind(), name, connector, reason);
    draft.setUnreadable(unreadable);
    if (!unreadable.equals(
        draft.base().unreadable().get(UnreadableEntry.key(entry.kind(), name)))) {
      Warnings.log(unreadable.warning());
    }
  }

  private void tool(String name, @Nullable String text) {
    CatalogEntry old = draft.stored(name);
    // An unchanged tool keeps its compiled schema and its handler.
    if (old == null || !StoredForm.write(old).equals(text)) {
      draft.setStored(name, text == null ? null : StoredForm.readTool(text, targets));
    }
  }

  private void connector(String slug, @Nullable ConnectorState connector) {
    if (connector == null) {
      // Its Java tools here are unknown to whoever removed it.
      draft.toolsOf(slug).stream()
          .filter(CatalogEntry::isLocal)
          .forEach(tool -> draft.setLocal(tool.name(), null));
    }
    draft.setConnector(slug, connector);
  }
}
