package dev.toolrack.rackfile;

import static dev.toolrack.rackfile.RackChanges.Kind.CONNECTOR;
import static dev.toolrack.rackfile.RackChanges.Kind.TOOL;
import static dev.toolrack.rackfile.RackChanges.Kind.TOOLSET;

import dev.toolrack.Batch;
import dev.toolrack.Risk;
import dev.toolrack.Tool;
import dev.toolrack.Toolset;
import dev.toolrack.rackfile.RackChanges.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Finds what a rack file once made and no longer lists, and removes it. */
final class Pruner {
  private static final int MAX_NAMED = 3;

  /** A toolset goes before its members, so that it does not count as using them. */
  private static final List<Kind> IN_ORDER = List.of(TOOLSET, CONNECTOR, TOOL);

  private final RackContents file;
  private final Batch batch;
  private final Claims claims;
  private final ChangeLog log;
  private final boolean acceptsRemoval;

  Pruner(RackContents file, Batch batch, Claims claims, ChangeLog log, boolean acceptsRemoval) {
    this.file = file;
    this.batch = batch;
    this.claims = claims;
    this.log = log;
    this.acceptsRemoval = acceptsRemoval;
  }

  /**
   * A file without an id goes by its name, which many files have. If it lists nothing of what was
   * made under that name, it is probably another file, and the two would prune each other's work.
   */
  void refuseNamesake(boolean prune) {
    boolean isIdle = !prune && IN_ORDER.stream().allMatch(kind -> file.namesOf(kind).isEmpty());
    if (file.root().has("id") || acceptsRemoval || isIdle) {
      return;
    }
    List<String> made = new ArrayList<>();
    for (Kind kind : IN_ORDER) {
      for (String name : claims.namesOf(file.id(), kind)) {
        if (file.namesOf(kind).contains(name)) {
          return;
        }
        if (claims.isIntact(kind, name)) {
          made.add(name);
        }
      }
    }
    if (!made.isEmpty()) {
      throw file.root()
          .refuse(
              Risk.REMOVAL,
              "a file named %1$s made %2$s%3$s, and this one lists nothing of that. If it is another file, give it an id of its own. If it is the same, add \"id: %1$s\"."
                  .formatted(
                      file.id(),
                      String.join(", ", made.subList(0, Math.min(made.size(), MAX_NAMED))),
                      made.size() > MAX_NAMED ? " and more" : ""));
    }
  }

  void noteLeftovers() {
    for (Kind kind : IN_ORDER) {
      leftovers(kind).stream()
          .filter(name -> claims.isIntact(kind, name))
          .forEach(
              name -> log.note(kind, name, "is no longer in the file. Pruning would remove it."));
    }
  }

  /** Takes the toolsets that the file is about to write, which may lose a member meanwhile. */
  void removeLeftovers(Set<String> rewritten) {
    for (Kind kind : IN_ORDER) {
      for (String name : leftovers(kind)) {
        if (!claims.exists(kind, name)) {
          claims.remove(kind, name);
        } else if (!claims.isIntact(kind, name)) {
          log.note(kind, name, "is no longer what this file made, so it is not pruned.");
        } else if (kind == TOOL && batch.tools().get(name).flatMap(Tool::type).isEmpty()) {
          log.note(kind, name, "is hidden by a Java tool here, so it is not pruned.");
        } else {
          List<Toolset> others =
              batch.toolsets().list().stream()
                  .filter(toolset -> !rewritten.contains(toolset.name()))
                  .toList();
          remove(kind, name);
          claims.remove(kind, name);
          if (kind != TOOLSET && !acceptsRemoval) {
            others.forEach(toolset -> refuseIfChanged(toolset, kind, name));
          }
        }
      }
    }
  }

  private List<String> leftovers(Kind kind) {
    return claims.namesOf(file.id(), kind).stream()
        .filter(name -> !file.namesOf(kind).contains(name))
        .toList();
  }

  private void remove(Kind kind, String name) {
    switch (kind) {
      case TOOL -> {
        log.add(RackChanges.Action.REMOVE, TOOL, name);
        batch.tools().remove(name);
      }
      case CONNECTOR -> {
        log.connector(name, batch.storedConnector(name).orElseThrow(), null);
        batch.connectors().remove(name);
      }
      case TOOLSET -> {
        log.add(RackChanges.Action.REMOVE, TOOLSET, name);
        batch.toolsets().remove(name);
      }
    }
  }

  private void refuseIfChanged(Toolset before, Kind kind, String name) {
    if (!batch.toolsets().get(before.name()).equals(Optional.of(before))) {
      throw file.root()
          .refuse(
              Risk.REMOVAL,
              "pruning the %s %s would take it out of the toolset %s, which this file did not make."
                  .formatted(ChangeLog.word(kind), name, before.name()));
    }
  }
}
