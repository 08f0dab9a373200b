package dev.toolrack.rackfile;

import static dev.toolrack.rackfile.RackChanges.Kind.CONNECTOR;
import static dev.toolrack.rackfile.RackChanges.Kind.TOOL;
import static dev.toolrack.rackfile.RackChanges.Kind.TOOLSET;
import static java.util.Objects.requireNonNull;
import static java.util.function.Predicate.not;

import dev.toolrack.Batch;
import dev.toolrack.Connector;
import dev.toolrack.DefinitionException;
import dev.toolrack.Risk;
import dev.toolrack.Tool;
import dev.toolrack.Toolset;
import dev.toolrack.rackfile.RackChanges.Kind;
import dev.toolrack.rackfile.RackContents.Listed;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Brings one batch into line with a rack file, and touches only what differs. */
final class Reconciler {
  private final RackContents file;
  private final Batch batch;
  private final Set<Risk> accepted;
  private final ChangeLog log;
  private final Claims claims;

  Reconciler(RackContents file, Batch batch, Set<Risk> accepted, ChangeLog log) {
    this.file = file;
    this.batch = batch;
    this.accepted = accepted;
    this.log = log;
    this.claims = new Claims(batch);
  }

  /**
   * What the file takes out of its toolsets goes first, so that the rack objects only to losing
   * what is still wanted. Pruning comes before adding, so that a name can move.
   */
  void run(boolean prune) {
    Pruner pruner = new Pruner(file, batch, claims, log, accepted.contains(Risk.REMOVAL));
    pruner.refuseNamesake(prune);
    Map<String, Optional<Toolset>> before = new LinkedHashMap<>();
    file.toolsets()
        .forEach(
            (name, wanted) -> {
              Optional<Toolset> old = batch.storedToolset(name);
              if (mayWrite(TOOLSET, name, wanted.part(), old.equals(Optional.of(wanted.value())))) {
                before.put(name, old);
                old.ifPresent(stored -> narrow(stored, wanted));
              }
            });
    if (prune) {
      refuseToPruneGuards();
      pruner.removeLeftovers(before.keySet());
    } else {
      pruner.noteLeftovers();
    }
    file.connectors().values().forEach(this::putConnector);
    file.tools().values().forEach(this::putTool);
    before.forEach(
        (name, old) -> putToolset(requireNonNull(file.toolsets().get(name)), old.orElse(null)));
  }

  /** A toolset that is pruned may only have been renamed, and its tools would then be unguarded. */
  private void refuseToPruneGuards() {
    for (String name : claims.namesOf(file.id(), TOOLSET)) {
      if (!file.toolsets().containsKey(name) && claims.isIntact(TOOLSET, name)) {
        refuseLostGuards(
            TOOLSET,
            name,
            file.root(),
            GuardNames.of(batch.storedToolset(name).orElseThrow()),
            Set.of());
      }
    }
  }

  /** Returns whether the entry of this name is the file's to write, or refuses to replace it. */
  private boolean mayWrite(Kind kind, String name, FilePart part, boolean isAsWanted) {
    if (!claims.exists(kind, name)) {
      return true;
    }
    String maker = claims.get(kind, name).map(Claims.Claim::file).orElse(null);
    if (file.id().equals(maker)) {
      if (!isAsWanted && !claims.isIntact(kind, name)) {
        log.note(kind, name, "was changed outside this file, and goes back to the file's version.");
      }
      return true;
    }
    if (accepted.contains(Risk.REMOVAL)) {
      log.add(RackChanges.Action.ADOPT, kind, name);
      return true;
    }
    String made =
        maker == null ? "was not made by this file" : "was made by the rack file " + maker;
    if (!isAsWanted) {
      throw part.refuse(
          Risk.REMOVAL,
          "the rack's %s %s %s, and would be replaced."
              .formatted(ChangeLog.word(kind), name, made));
    }
    log.note(
        kind,
        name,
        "is as this file has it, but " + made + ", so this file cannot change or prune it.");
    return false;
  }

  private void putConnector(Listed<Connector> wanted) {
    Connector connector = wanted.value();
    String slug = connector.slug();
    Connector old = batch.storedConnector(slug).orElse(null);
    boolean isAsWanted = old != null && Claims.markOf(old).equals(Claims.markOf(connector));
    if (!mayWrite(CONNECTOR, slug, wanted.part(), isAsWanted)) {
      return;
    }
    if (!isAsWanted) {
      wanted
          .part()
          .run(() -> batch.connectors().register(connector, accepted.toArray(Risk[]::new)));
      log.connector(slug, old, connector);
      file.remarks()
          .getOrDefault(slug, List.of())
          .forEach(remark -> log.note(CONNECTOR, slug, remark));
    }
    claims.put(file.id(), CONNECTOR, slug, Set.of());
  }

  private void putTool(Listed<Tool> wanted) {
    Tool tool = wanted.value();
    String name = tool.name();
    Tool old = batch.storedTool(name).orElse(null);
    String connector = old == null ? null : batch.tools().connectorOf(name).orElse(null);
    if (connector != null) {
      throw taken(wanted, "the connector " + connector);
    }
    if (!mayWrite(TOOL, name, wanted.part(), tool.equals(old))) {
      return;
    }
    if (!tool.equals(old)) {
      if (batch.tools().get(name).filter(front -> front.type().isEmpty()).isPresent()) {
        throw taken(wanted, "a Java tool");
      }
      if (old != null) {
        refuseLostGuards(TOOL, name, wanted.part(), GuardNames.of(old), GuardNames.of(tool));
      }
      wanted.part().run(() -> batch.tools().putAll(List.of(tool)));
      LiteralSecrets.refuseIn(tool, wanted.part(), batch.tools());
      log.tool(name, old, tool);
    }
    claims.put(file.id(), TOOL, name, GuardNames.of(tool));
  }

  private static DefinitionException taken(Listed<Tool> tool, String holder) {
    return tool.part()
        .refuse(
            "tool \"%s\": name is already taken by %s. Choose another."
                .formatted(tool.value().name(), holder));
  }

  /** Takes out of a toolset what the file does not list. */
  private void narrow(Toolset old, Listed<Toolset> listed) {
    Toolset wanted = listed.value();
    refuseLostGuards(TOOLSET, old.name(), listed.part(), GuardNames.of(old), GuardNames.of(wanted));
    Toolset.Builder rest = old.toBuilder();
    old.tools().stream().filter(not(wanted.tools()::contains)).forEach(rest::remove);
    old.connectors().stream()
        .filter(not(wanted.connectors()::contains))
        .forEach(rest::removeConnector);
    old.overrides().keySet().stream()
        .filter(not(wanted.overrides()::containsKey))
        .forEach(rest::removeOverride);
    if (!rest.build().equals(old)) {
      listed.part().run(() -> batch.toolsets().put(rest.build()));
    }
  }

  /**
   * The file may lift a guard that it set. One that an operator added must not vanish at a restart.
   */
  private void refuseLostGuards(
      Kind kind, String name, FilePart part, Set<String> before, Set<String> after) {
    Set<String> lost = new TreeSet<>(before);
    lost.removeAll(after);
    claims
        .get(kind, name)
        .filter(claim -> claim.file().equals(file.id()))
        .ifPresent(claim -> lost.removeAll(claim.guards()));
    if (!lost.isEmpty() && !accepted.contains(Risk.LOST_GUARD)) {
      throw part.refuse(
          Risk.LOST_GUARD,
          "the %s %s would lose guards that were set outside this file: %s. To keep them, add them to the file."
              .formatted(ChangeLog.word(kind), name, String.join(", ", lost)));
    }
  }

  private void putToolset(Listed<Toolset> wanted, @Nullable Toolset old) {
    String name = wanted.value().name();
    wanted.part().run(() -> batch.toolsets().put(wanted.value()));
    log.toolset(name, old, batch.storedToolset(name).orElseThrow());
    claims.put(file.id(), TOOLSET, name, GuardNames.of(wanted.value()));
  }
}
