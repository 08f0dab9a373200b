package dev.toolrack.view;

import static java.util.Objects.requireNonNull;

import dev.toolrack.Approvals;
import dev.toolrack.Batch;
import dev.toolrack.Caller;
import dev.toolrack.Connectors;
import dev.toolrack.Executions;
import dev.toolrack.Rack;
import dev.toolrack.Records;
import dev.toolrack.Secrets;
import dev.toolrack.ToolHandler;
import dev.toolrack.ToolResult;
import dev.toolrack.ToolView;
import dev.toolrack.Tools;
import dev.toolrack.Toolsets;
import dev.toolrack.call.CallContext;
import dev.toolrack.call.RackApprovals;
import dev.toolrack.catalog.Catalog;
import dev.toolrack.catalog.CatalogBatch;
import dev.toolrack.catalog.CatalogConnectors;
import dev.toolrack.catalog.CatalogRecords;
import dev.toolrack.catalog.CatalogSecrets;
import dev.toolrack.catalog.CatalogTools;
import dev.toolrack.catalog.CatalogToolsets;
import dev.toolrack.store.StoreExecutions;
import java.util.List;
import java.util.function.Consumer;

/** What a rack or a tenant hands out, over its catalog. */
public class CatalogRack implements Rack {
  private final Catalog catalog;
  private final Views views;

  public CatalogRack(Catalog catalog, Views views) {
    this.catalog = catalog;
    this.views = views;
  }

  @Override
  public Tools tools() {
    return new CatalogTools(catalog, views.pipeline().settings().binding());
  }

  @Override
  public Toolsets toolsets() {
    return new CatalogToolsets(catalog);
  }

  @Override
  public Connectors connectors() {
    return new CatalogConnectors(catalog);
  }

  @Override
  public void change(Consumer<Batch> steps) {
    CatalogBatch.commit(catalog, views.pipeline().settings().binding(), steps);
  }

  @Override
  public void dryRun(Consumer<Batch> steps) {
    CatalogBatch.dryRun(catalog, views.pipeline().settings().binding(), steps);
  }

  @Override
  public Secrets secrets() {
    return new CatalogSecrets(catalog, views.pipeline().settings().secretTypes());
  }

  @Override
  public Executions executions() {
    return new StoreExecutions(views.pipeline().settings().store(), catalog.tenant());
  }

  @Override
  public Approvals approvals() {
    return new RackApprovals(views.pipeline(), CallContext.of(catalog, null), false);
  }

  @Override
  public Records records(String kind) {
    return new CatalogRecords(catalog, kind);
  }

  @Override
  public ToolView view() {
    return views.view(catalog, null);
  }

  @Override
  public ToolView view(String toolset) {
    return views.view(catalog, requireNonNull(toolset, "toolset"));
  }

  @Override
  public ToolResult run(Caller caller, ToolHandler work) {
    return views.pipeline().runAsTool(CallContext.of(catalog, null).withCaller(caller), work);
  }

  @Override
  public List<String> warnings() {
    return catalog.snapshot().warnings();
  }
}
