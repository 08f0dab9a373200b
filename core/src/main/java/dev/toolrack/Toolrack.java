package dev.toolrack;

import static java.util.Objects.requireNonNull;

import dev.toolrack.call.CallSettings;
import dev.toolrack.call.Pipeline;
import dev.toolrack.catalog.LoadedTenants;
import dev.toolrack.catalog.StoredCatalog;
import dev.toolrack.catalog.TypeVault;
import dev.toolrack.search.ToolSearch;
import dev.toolrack.view.CatalogRack;
import dev.toolrack.view.CatalogTenant;
import dev.toolrack.view.Views;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A catalog of tools, and the means to call them. Thread-safe; an application usually has one.
 *
 * <pre>{@code
 * try (Toolrack rack = Toolrack.builder().target(HttpTarget.create()).build()) {
 *   rack.secrets().put("shop_api_key", key);
 *   rack.tools().register(Tool.fromJson(definition));
 *   ToolResult result = rack.view().call("lookup_order", "{\"order_id\":\"A-17\"}");
 * }
 * }</pre>
 *
 * <p>A change applies whole or not at all, and the next call sees it. A call takes no lock, and
 * finishes on the catalog as it was when the call began. Every method that changes the catalog
 * throws {@link DefinitionException} for a mistake, {@link StoreException} if the store fails, and
 * {@link IllegalStateException} once the rack is closed.
 */
public final class Toolrack implements Rack, AutoCloseable {
  private final Map<String, Target> targets;
  private final Map<String, SecretType> secretTypes;
  private final Store store;
  private final StoredCatalog catalog;
  private final LoadedTenants tenants;
  private final Views views;
  private final Rack own;

  private Toolrack(Builder builder, Store store) {
    this.targets = Collections.unmodifiableMap(new LinkedHashMap<>(builder.targets));
    this.secretTypes = Map.copyOf(builder.secretTypes);
    this.store = store;
    Binder binder = builder.binder;
    this.catalog =
        StoredCatalog.open(
            store, targets, builder.limits, new ToolSearch(builder.embeddings, InputSchema::tree));
    this.tenants = new LoadedTenants(catalog, store, builder.tenantLimits, secretTypes.values());
    secretTypes.forEach((name, type) -> type.open(new TypeVault(name, catalog, tenants, store)));
    Pipeline pipeline =
        new Pipeline(
            new CallSettings(
                List.copyOf(builder.interceptors),
                List.copyOf(builder.listeners),
                builder.secretSource,
                secretTypes,
                store,
                builder.limits,
                builder.repair,
                List.copyOf(builder.ignoredArguments),
                builder.logPayloads,
                binder.binding(),
                binder.rewriter(),
                List.copyOf(builder.translators)));
    this.views = Views.of(pipeline, targets.values());
    this.own = new CatalogRack(catalog, views);
  }

  /** Starts a rack that keeps everything in memory and runs only Java tools. */
  public static Builder builder() {
    return new Builder();
  }

  @Override
  public Tools tools() {
    return own.tools();
  }

  @Override
  public Toolsets toolsets() {
    return own.toolsets();
  }

  @Override
  public Connectors connectors() {
    return own.connectors();
  }

  @Override
  public void change(Consumer<Batch> steps) {
    own.change(steps);
  }

  @Override
  public void dryRun(Consumer<Batch> steps) {
    own.dryRun(steps);
  }

  @Override
  public Secrets secrets() {
    return own.secrets();
  }

  @Override
  public Approvals approvals() {
    return own.approvals();
  }

  @Override
  public Records records(String kind) {
    return own.records(kind);
  }

  @Override
  public ToolView view() {
    return own.view();
  }

  @Override
  public ToolView view(String toolset) {
    return own.view(toolset);
  }

  @Override
  public ToolResult run(Caller caller, ToolHandler work) {
    return own.run(caller, work);
  }

  @Override
  public List<String> warnings() {
    return own.warnings();
  }

  /** Returns a query for the log of all calls, the tenants' too. */
  @Override
  public Executions executions() {
    return own.executions();
  }

  /**
   * Returns one customer's part of this rack. Nothing is read or stored until it is used.
   *
   * @param id up to 64 letters, digits, {@code _}, {@code .} or {@code -}; letter case matters
   */
  public Tenant tenant(String id) {
    return new CatalogTenant(tenants.catalogOf(Syntax.TENANT.check("tenant", id, "id", id)), views);
  }

  /** Returns the tenants, to list and remove them. */
  public Tenants tenants() {
    return tenants;
  }

  /** Closes the types of secrets, the targets and then the store. Closing twice does no harm. */
  @Override
  public void close() {
    if (catalog.close()) {
      tenants.close();
      closeAll(secretTypes, targets, store);
    }
  }

  private static void closeAll(
      Map<String, SecretType> secretTypes, Map<String, Target> targets, Store store) {
    List<Runnable> steps = new ArrayList<>();
    secretTypes.values().forEach(type -> steps.add(type::close));
    targets.values().forEach(target -> steps.add(target::close));
    steps.add(store::close);
    RuntimeException first = null;
    for (Runnable step : steps) {
      try {
        step.run();
      } catch (RuntimeException e) {
        if (first == null) {
          first = e;
        } else {
          first.addSuppressed(e);
        }
      }
    }
    if (first != null) {
      throw first;
    }
  }

  /** Builds a {@link Toolrack}. Not thread-safe. */
  public static final class Builder {
    private final Map<String, Target> targets = new LinkedHashMap<>();
    private final List<Interceptor> interceptors = new ArrayList<>();
    private final List<CallListener> listeners = new ArrayList<>();
    private SecretSource secretSource = (name, caller) -> Optional.empty();
    private final Map<String, SecretType> secretTypes = new HashMap<>();
    private @Nullable Store store;
    private final List<Function<Exception, Optional<ToolException>>> translators =
        new ArrayList<>();
    private Binder binder = Binder.builder().build();
    private @Nullable Embeddings embeddings;
    private Limits limits = Limits.defaults();
    private Function<String, TenantLimits> tenantLimits = id -> TenantLimits.defaults();
    private boolean repair = true;
    private final List<String> ignoredArguments = new ArrayList<>();
    private boolean logPayloads;

    private Builder() {}

    /**
     * Installs a target, which the rack will close.
     *
     * @throws IllegalArgumentException if one of the same type is already installed
     */
    public Builder target(Target target) {
      String type = Syntax.TYPE.check("target", target.type(), "type", target.type());
      if (targets.putIfAbsent(type, target) != null) {
        throw new IllegalArgumentException("a target of type " + type + " is already installed");
      }
      return this;
    }

    /** Adds an interceptor inside those added before it. */
    public Builder interceptor(Interceptor interceptor) {
      interceptors.add(requireNonNull(interceptor, "interceptor"));
      return this;
    }

    /** Adds a listener, which is told of the start and end of every call. */
    public Builder listener(CallListener listener) {
      listeners.add(requireNonNull(listener, "listener"));
      return this;
    }

    /** Sets where to look for a secret before the rack's own {@link Toolrack#secrets()}. */
    public Builder secretSource(SecretSource source) {
      this.secretSource = requireNonNull(source, "source");
      return this;
    }

    /**
     * Installs a type of secret, such as OAuth clients, in place of any of the same name. The rack
     * will close it.
     */
    public Builder secretType(SecretType type) {
      secretTypes.put(type.type(), type);
      return this;
    }

    /** Sets where state lives, which the rack will close. The default is {@link Store#inMemory}. */
    public Builder store(Store store) {
      this.store = requireNonNull(store, "store");
      return this;
    }

    /** Has the search find tools by meaning as well as by words. */
    public Builder embeddings(Embeddings embeddings) {
      this.embeddings = requireNonNull(embeddings, "embeddings");
      return this;
    }

    /** Has Java tools use the host's own mapper and validator. */
    public Builder binder(Binder binder) {
      this.binder = requireNonNull(binder, "binder");
      return this;
    }

    /**
     * Adds a function that gives an exception of the host's a verdict and a message for the model.
     * The first to answer decides. If none does, the call is {@link Verdict#FAILED}.
     */
    public Builder exceptions(Function<Exception, Optional<ToolException>> translator) {
      translators.add(requireNonNull(translator, "translator"));
      return this;
    }

    /** Sets what every tenant may define. */
    public Builder tenantLimits(TenantLimits same) {
      requireNonNull(same, "limits");
      return tenantLimits(id -> same);
    }

    /**
     * Sets what each tenant may define, by its id. The function is asked at each change and at each
     * call of a tenant's own tool, so it should be quick.
     */
    public Builder tenantLimits(Function<String, TenantLimits> byId) {
      this.tenantLimits = requireNonNull(byId, "byId");
      return this;
    }

    /** Sets the size limits. */
    public Builder limits(Limits limits) {
      this.limits = requireNonNull(limits, "limits");
      return this;
    }

    /**
     * Sets whether a slip that has one possible meaning is corrected, such as a trailing comma, or
     * {@code "8"} for a number. It is by default.
     */
    public Builder repair(boolean repair) {
      this.repair = repair;
      return this;
    }

    /**
     * Names arguments that a client adds to every call, such as {@code toolCallId}. They are
     * dropped, unless the tool has a parameter of that name.
     */
    public Builder ignoreArguments(String... names) {
      ignoredArguments.addAll(List.of(names));
      return this;
    }

    /**
     * Sets whether the log keeps each call's arguments, result and diagnostics, redacted and cut at
     * {@link Limits#maxMessageChars()}. By default it does not, since they may be personal data.
     */
    public Builder logPayloads(boolean logPayloads) {
      this.logPayloads = logPayloads;
      return this;
    }

    /**
     * Returns the rack, with whatever its store already holds.
     *
     * @throws StoreException if the store cannot be read; the targets and store are then closed
     */
    public Toolrack build() {
      JacksonVersion.check();
      Store chosen = store != null ? store : Store.inMemory();
      try {
        return new Toolrack(this, chosen);
      } catch (RuntimeException e) {
        try {
          closeAll(secretTypes, targets, chosen);
        } catch (RuntimeException alsoFailed) {
          e.addSuppressed(alsoFailed);
        }
        throw e;
      }
    }
  }
}
