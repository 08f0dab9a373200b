package dev.toolrack.catalog;

import dev.toolrack.Batch;
import dev.toolrack.Connector;
import dev.toolrack.Connectors;
import dev.toolrack.Records;
import dev.toolrack.Tool;
import dev.toolrack.Tools;
import dev.toolrack.Toolset;
import dev.toolrack.Toolsets;
import dev.toolrack.binding.Binding;
import java.util.Optional;
import java.util.function.Consumer;

/** Runs the steps of a batch outside the lock, since binding can be slow, and then stores them. */
public final class CatalogBatch implements Batch {
  private final StagedCatalog staged;
  private final Binding binding;

  private CatalogBatch(StagedCatalog staged, Binding binding) {
    this.staged = staged;
    this.binding = binding;
  }

  /** Running the steps again under the lock means that no other writer can starve them. */
  public static void commit(Catalog catalog, Binding binding, Consumer<Batch> steps) {
    Draft early = stage(catalog, catalog.latest(), binding, steps);
    catalog.change(
        draft ->
            draft.absorb(
                early.seen().holdsSameAs(draft.seen())
                    ? early
                    : stage(catalog, draft.seen(), binding, steps)));
  }

  public static void dryRun(Catalog catalog, Binding binding, Consumer<Batch> steps) {
    catalog.check(stage(catalog, catalog.latest(), binding, steps));
  }

  private static Draft stage(
      Catalog catalog, Snapshot start, Binding binding, Consumer<Batch> steps) {
    StagedCatalog staged = new StagedCatalog(catalog, start);
    try {
      steps.accept(new CatalogBatch(staged, binding));
      return staged.outcome();
    } finally {
      staged.end();
    }
  }

  @Override
  public Tools tools() {
    return new CatalogTools(staged, binding);
  }

  @Override
  public Toolsets toolsets() {
    return new CatalogToolsets(staged);
  }

  @Override
  public Connectors connectors() {
    return new CatalogConnectors(staged);
  }

  @Override
  public Records records(String kind) {
    return new CatalogRecords(staged, kind);
  }

  @Override
  public Optional<Tool> storedTool(String name) {
    return Optional.ofNullable(staged.draft().stored(name)).map(CatalogEntry::definition);
  }

  @Override
  public Optional<Connector> storedConnector(String slug) {
    Draft now = staged.draft();
    return Optional.ofNullable(now.base().connectors().get(slug))
        .map(
            state ->
                Connector.of(
                    slug,
                    state.name(),
                    now.toolsOf(slug).stream()
                        .filter(tool -> !tool.isLocal())
                        .map(CatalogEntry::definition)
                        .toList()));
  }

  @Override
  public Optional<Toolset> storedToolset(String name) {
    return Optional.ofNullable(staged.draft().toolset(name));
  }
}
