package dev.toolrack.mcptarget;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.toolrack.Caller;
import dev.toolrack.Connector;
import dev.toolrack.DefinitionException;
import dev.toolrack.Rack;
import dev.toolrack.SideEffect;
import dev.toolrack.Target;
import dev.toolrack.Tenant;
import dev.toolrack.Tool;
import dev.toolrack.ToolException;
import dev.toolrack.ToolHandler;
import dev.toolrack.ToolResult;
import dev.toolrack.http.HttpTarget;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Runs tools of type {@code mcp}, each of which is a tool of another MCP server.
 *
 * <pre>{@code
 * HttpTarget http = HttpTarget.create();
 * McpTarget mcp = McpTarget.create(http);
 * Toolrack rack = Toolrack.builder().target(http).target(mcp).build();
 * mcp.load(rack, McpServer.url("Docs", "https://docs.example/mcp")).accept();
 * }</pre>
 *
 * <p>A target is thread-safe. It connects to a server, or starts it, when it is first needed. It is
 * closed with its rack, so give each rack its own.
 */
public final class McpTarget implements Target {
  static final String TYPE = "mcp";

  private final Upstreams upstreams;

  private McpTarget(HttpTarget http) {
    this.upstreams = new Upstreams(http.toBuilder().build());
  }

  /** Returns a target that reaches URLs with this one's proxy, TLS settings and allowed hosts. */
  public static McpTarget create(HttpTarget http) {
    return new McpTarget(requireNonNull(http, "http"));
  }

  /**
   * Lets the rack's tools run a server's command on this node, in place of any with the same slug.
   * Nothing starts yet, and nothing is stored. A server with a URL needs none of this, and is
   * ignored.
   *
   * <p>This is the only way to name a command. Never pass what came from a request, a tenant or a
   * shared database.
   */
  public McpTarget allow(McpServer server) {
    if (server.isCommand()) {
      upstreams.allow(server);
    }
    return this;
  }

  /** Like {@link #load(Rack, McpServer, Caller)}, for a server whose secrets need no user. */
  public McpListing load(Rack rack, McpServer server) {
    return load(rack, server, Caller.anonymous());
  }

  /**
   * Returns a server's tools, and changes nothing. If the rack or tenant has them already, these
   * are the pinned definitions with the server's settings as given, and the server is not asked. So
   * this is safe to run and accept at every start.
   *
   * @param rack whose secrets are used and, for a tenant, whose limits hold
   * @param caller whose token is sent, if a secret is each user's own
   * @throws ToolException if the server gives no list, or the user must sign in first
   * @throws DefinitionException for a command that was not {@linkplain #allow allowed}, or is a
   *     tenant's
   */
  public McpListing load(Rack rack, McpServer server, Caller caller) {
    if (server.isCommand() && (rack instanceof Tenant || !upstreams.allows(server))) {
      throw new DefinitionException(
          "MCP server",
          server.name(),
          rack instanceof Tenant
              ? "is a command, which a tenant cannot have. Give it a url."
              : "is a command that the host has not given to McpTarget.allow.");
    }
    List<Tool> pinned = pinned(rack, server.slug());
    if (pinned.isEmpty()) {
      return ask(rack, server, caller, pinned);
    }
    ArrayNode listed = JsonNodeFactory.instance.arrayNode();
    pinned.forEach(tool -> listed.add(Definitions.asListed(tool)));
    return listing(
        rack, server, new Definitions(server, listed, pinned, Integer.MAX_VALUE), pinned);
  }

  /** Like {@link #refresh(Rack, String, Caller)}, for a server whose secrets need no user. */
  public McpListing refresh(Rack rack, String slug) {
    return refresh(rack, slug, Caller.anonymous());
  }

  /**
   * Asks a connector's server for its tools, and changes nothing. Show the listing's {@linkplain
   * McpListing#changes() changes} to a person before accepting it.
   *
   * @throws ToolException if the server gives no list, or the user must sign in first
   * @throws DefinitionException if the rack or tenant has no such connector of its own
   */
  public McpListing refresh(Rack rack, String slug, Caller caller) {
    List<Tool> pinned = pinned(rack, slug);
    List<McpServer> servers =
        pinned.stream().map(tool -> ToolReference.of(tool).server()).distinct().toList();
    if (servers.size() != 1 || !servers.get(0).slug().equals(slug)) {
      throw new DefinitionException(
          "connector",
          slug,
          "does not hold the tools of one MCP server, so it cannot be refreshed.");
    }
    return ask(rack, servers.get(0), caller, pinned);
  }

  private static List<Tool> pinned(Rack rack, String slug) {
    return rack.tools().inConnector(slug).stream()
        .filter(tool -> tool.type().orElse("").equals(TYPE))
        .filter(tool -> !(rack instanceof Tenant tenant) || tenant.ownsTool(tool.name()))
        .toList();
  }

  private McpListing ask(Rack rack, McpServer server, Caller caller, List<Tool> pinned) {
    if (rack instanceof Tenant tenant && !tenant.limits().allows(this)) {
      throw new DefinitionException(
          "MCP server", server.name(), "the host does not let this tenant have tools of type mcp.");
    }
    AtomicInteger maxBytes = new AtomicInteger();
    ToolResult result =
        rack.run(
            caller,
            call -> {
              maxBytes.set(call.limits().maxDefinitionBytes());
              return ToolListRequest.run(upstreams, server, call);
            });
    if (result.isError()) {
      String said = (result.text() + " " + result.diagnostics().replace('\n', ' ')).strip();
      throw new ToolException(result.verdict(), Differences.printable(said));
    }
    return listing(
        rack,
        server,
        new Definitions(server, result.json().orElseThrow(), pinned, maxBytes.get()),
        pinned);
  }

  private static McpListing listing(
      Rack rack, McpServer server, Definitions found, List<Tool> pinned) {
    Connector connector = Connector.of(server.name(), found.tools());
    return new McpListing(
        rack, connector, found.skipped(), Differences.between(pinned, found.tools()));
  }

  /** Returns {@code "mcp"}. */
  @Override
  public String type() {
    return TYPE;
  }

  /** Parses the tool's {@code configuration.mcp}. Connects to nothing, and starts nothing. */
  @Override
  public ToolHandler bind(Tool tool) {
    return new ProxiedTool(tool, upstreams);
  }

  /** Returns {@link SideEffect#DESTRUCTIVE}, since another server's tool can do anything. */
  @Override
  public SideEffect defaultSideEffect(Tool tool) {
    return SideEffect.DESTRUCTIVE;
  }

  @Override
  public Map<String, Set<String>> secretDestinations(Tool tool) {
    try {
      ServerAddress address = ToolReference.of(tool).server().address();
      return address == null ? Map.of() : address.secretDestinations();
    } catch (DefinitionException e) {
      return Map.of();
    }
  }

  /** A tenant's own tool keeps to its limits, and cannot reach a command. */
  @Override
  public boolean isSafeForTenants() {
    return true;
  }

  /** Ends every session, and returns once every process that it started has gone. */
  @Override
  public void close() {
    upstreams.close();
  }
}
