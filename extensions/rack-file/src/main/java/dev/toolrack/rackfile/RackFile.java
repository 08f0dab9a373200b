package dev.toolrack.rackfile;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.toolrack.Batch;
import dev.toolrack.DefinitionException;
import dev.toolrack.Rack;
import dev.toolrack.Risk;
import dev.toolrack.Target;
import dev.toolrack.http.HttpTarget;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A YAML file that says which tools, connectors and toolsets a rack should have.
 *
 * <pre>{@code
 * RackChanges changes = RackFile.at(Path.of("rack.yaml")).prune(true).apply(rack);
 * }</pre>
 *
 * <p>The file is trusted like the host's own code: it can read files and the environment, and name
 * a command to run. Never apply one that a tenant or a request supplied.
 *
 * <p>It is read anew by each {@link #plan} and {@link #apply}. Not thread-safe.
 */
public final class RackFile {
  private final FileLocation location;
  private final Map<String, Target> targets = new HashMap<>();
  private final Set<Risk> accepted = EnumSet.noneOf(Risk.class);
  private Function<String, @Nullable String> environment = System::getenv;
  private HttpTarget.Builder download = HttpTarget.builder();
  private boolean prune;

  private RackFile(FileLocation location) {
    this.location = location;
  }

  /** Returns the rack file at a path. */
  public static RackFile at(Path file) {
    return new RackFile(new FileLocation.OnDisk(requireNonNull(file, "file")));
  }

  /**
   * Returns the rack file that is a resource, such as {@code toolrack/rack.yaml}. The files that it
   * names are resources too.
   */
  public static RackFile onClassPath(ClassLoader loader, String name) {
    return new RackFile(
        new FileLocation.OnClassPath(requireNonNull(loader, "loader"), "").sibling(name));
  }

  /** Returns the JSON Schema of a rack file, which gives an editor completion. */
  public static String schema() {
    return RackSchema.text();
  }

  /**
   * Gives the rack's own targets that {@code scripts} and {@code mcpServers} need. A file without
   * those sections needs none.
   */
  public RackFile targets(Target... racksOwn) {
    List.of(racksOwn).forEach(target -> targets.put(target.type(), target));
    return this;
  }

  /**
   * Sets where {@code ${NAME}} is looked up, in place of the process's environment.
   *
   * @param variables returns null for a variable that is not set
   */
  public RackFile environment(Function<String, @Nullable String> variables) {
    environment = requireNonNull(variables, "variables");
    return this;
  }

  /** Sets the proxy, TLS, time limit and host rules for an API whose document has a {@code url}. */
  public RackFile downloadWith(HttpTarget.Builder http) {
    download = requireNonNull(http, "http");
    return this;
  }

  /** Sets whether to remove what this file once made and no longer lists. By default that stays. */
  public RackFile prune(boolean prune) {
    this.prune = prune;
    return this;
  }

  /**
   * Goes ahead at these risks. {@link Risk#REMOVAL} also lets the file take over what it lists and
   * did not make.
   */
  public RackFile accept(Risk... risks) {
    accepted.addAll(List.of(risks));
    return this;
  }

  /** Returns what {@link #apply} would change now, or throws what it would. Nothing is changed. */
  public RackChanges plan(Rack rack) {
    return run(read(rack), rack, rack::dryRun);
  }

  /**
   * Applies the file to a rack or a tenant, as one change or not at all. If the rack already is as
   * the file says, nothing is written.
   *
   * @throws DefinitionException for a mistake, naming its file and line
   * @throws dev.toolrack.RiskException for a risk that was not {@linkplain #accept accepted}
   * @throws java.io.UncheckedIOException if the rack file cannot be read, or a download fails
   * @throws dev.toolrack.ToolException if a new MCP server gives no list of tools
   */
  public RackChanges apply(Rack rack) {
    RackContents contents = read(rack);
    RackChanges changes = run(contents, rack, rack::change);
    for (JsonNode server : contents.commands()) {
      ServerEntry.allow(server, requireNonNull(targets.get(ContentsReader.MCP)));
    }
    return changes;
  }

  private RackContents read(Rack rack) {
    return new ContentsReader(location, rack, targets, download).read(environment);
  }

  private RackChanges run(RackContents contents, Rack rack, Consumer<Consumer<Batch>> how) {
    AtomicReference<@Nullable RackChanges> outcome = new AtomicReference<>();
    List<String> unset = contents.secretsUnsetIn(rack);
    try {
      how.accept(
          batch -> {
            outcome.set(null);
            ChangeLog log = new ChangeLog();
            new Reconciler(contents, batch, accepted, log).run(prune);
            outcome.set(log.finish(unset, contents));
          });
    } catch (DefinitionException e) {
      // What the rack finds after the last step has no line yet.
      throw outcome.get() == null ? e : contents.locate(e);
    }
    return requireNonNull(outcome.get());
  }
}
