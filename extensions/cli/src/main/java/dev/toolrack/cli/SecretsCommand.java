package dev.toolrack.cli;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.toolrack.AllowedHosts;
import dev.toolrack.Secrets;
import dev.toolrack.Tenant;
import dev.toolrack.Tool;
import dev.toolrack.http.HttpTarget;
import dev.toolrack.oauth.OAuthClient;
import dev.toolrack.openapi.OAuthFlow;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code toolrack secrets} and its commands. */
@Command(
    name = "secrets",
    description = "List, set and remove secrets. No command shows a value.",
    footer = {"  toolrack secrets", "  toolrack secrets set shop_api_key --host api.shop.example"})
final class SecretsCommand implements Runnable {
  private static final String USER =
      "A caller's id, such as an API key's name. The default is you.";

  private final CommandContext session;
  private final Output out;

  SecretsCommand(CommandContext session) {
    this.session = session;
    this.out = session.out();
  }

  /**
   * Returns the command that sets a secret. People paste it, so it has no name that a shell acts
   * on.
   */
  static String toSet(CommandContext session, String name) {
    return to(session, "set", name);
  }

  /** The same for a document's OAuth flow. */
  static String toSet(CommandContext session, OAuthFlow flow) {
    return flow.secret().startsWith("-")
        ? to(session, "set" + OAuthOptions.of(flow), flow.secret())
        : toSet(session, flow.secret()) + OAuthOptions.of(flow);
  }

  static String to(CommandContext session, String verb, String name) {
    return "toolrack secrets "
        + verb
        + session.tenantOption()
        + " "
        + (name.startsWith("-") ? "-- " : "")
        + name.replaceAll("[^A-Za-z0-9_.-]", "_");
  }

  @Override
  public void run() {
    Secrets secrets = session.rack().secrets();
    Map<String, Integer> uses = new TreeMap<>();
    secrets.names().forEach(name -> uses.put(name, 0));
    Map<String, AllowedHosts> perTenant = secrets.perTenant();
    perTenant.keySet().forEach(name -> uses.put(name, 0));
    for (Tool tool : session.rack().tools().list()) {
      HttpTarget.secretsOf(tool).stream()
          .filter(name -> perTenant.containsKey(name) || session.suppliesSecret(tool.name(), name))
          .forEach(name -> uses.merge(name, 1, Integer::sum));
    }
    boolean inTenant = session.rack() instanceof Tenant;
    ArrayNode json = Output.array();
    Table table = new Table("NAME", "STATUS", "TOOLS", "HOSTS");
    uses.forEach(
        (name, count) -> {
          Optional<AllowedHosts> hosts = secrets.allowedHosts(name);
          ObjectNode row = json.addObject();
          row.put("name", name)
              .put("isSet", hosts.isPresent())
              .put("toolCount", count)
              .set("hosts", Output.array(hosts.map(AllowedHosts::patterns).orElse(List.of())));
          Optional<JsonNode> client = secrets.settings(name).map(stored -> stored.path("settings"));
          client.ifPresent(settings -> row.set("oauth", settings));
          AllowedHosts declared = perTenant.get(name);
          if (declared != null) {
            row.set("perTenantHosts", Output.array(declared.patterns()));
            if (!inTenant) {
              table.add(name, "per tenant", count, declared.toString());
              return;
            }
          }
          table.add(
              name,
              Table.Cell.status(
                  client.isPresent() ? "OAuth client" : hosts.isPresent() ? "set" : "not set",
                  hosts.isPresent()),
              count,
              hosts.map(AllowedHosts::toString).orElse(""));
        });
    out.json(json);
    out.table(table, "There are no secrets yet. Set one with '" + toSet(session, "NAME") + "'.");
  }

  @Command(
      name = "set",
      description = "Set a secret. Its value comes from a prompt or standard input.",
      footer = {
        "  toolrack secrets set shop_api_key --host api.shop.example",
        "  toolrack secrets set shop_api_key < key.txt",
        "  toolrack secrets set crm --client-id rack --host crm.example --oauth-token-url https://id.example/token"
      })
  void set(
      @Parameters(paramLabel = "NAME", description = "As in {{secret:NAME}}.") String name,
      @Option(
              names = "--host",
              paramLabel = "HOST",
              description =
                  "Send it only to this host, or to *.DOMAIN. Can be repeated. Without it, a secret keeps the hosts that it has.")
          String @Nullable [] hosts,
      @Mixin OAuthOptions oauth) {
    if (name.contains("=")) {
      throw new WrongUsage("give only the name. The value comes from a prompt or standard input.");
    }
    AllowedHosts given = hosts == null ? null : AllowedHosts.of(hosts);
    Optional<OAuthClient> described = oauth.client();
    Secrets secrets = session.rack().secrets();
    // A new value for an OAuth client is its new secret, which must not go to the API as a token.
    Optional<OAuthClient> client =
        described.or(
            () ->
                secrets
                    .settings(name)
                    .map(stored -> OAuthClient.fromJson(stored.path("settings"))));
    AllowedHosts allowed =
        given != null ? given : secrets.allowedHosts(name).orElse(AllowedHosts.any());
    if (client.isPresent() && allowed.equals(AllowedHosts.any())) {
      throw new WrongUsage("an OAuth client needs --host, for where its tokens may be sent.");
    }
    String value =
        Input.secret(
            session.shell(), (client.isPresent() ? "Client secret of " : "Value of ") + name);
    if (client.isPresent()) {
      int before = session.oauth().connections(session.rack()).size();
      secrets.put(name, client.get().withSecret(value).toSecret(allowed));
      int ended = before - session.oauth().connections(session.rack()).size();
      if (ended > 0) {
        out.warn(
            "the client's settings or hosts have changed, so "
                + Messages.count(ended, "user")
                + " must sign in again.");
      }
    } else {
      secrets.put(name, value, allowed);
    }
    out.json(Output.object().put("name", name).set("hosts", Output.array(allowed.patterns())));
    out.line(
        (client.isPresent() ? "Set the OAuth client " : "Set the secret ")
            + name
            + ", for "
            + allowed
            + ".");
    if (oauth.authorizeUrl != null) {
      out.hint("Sign in with '" + to(session, "connect", name) + "'.");
    }
  }

  @Command(
      name = "connect",
      description = "Sign in to an OAuth client, through a browser on this machine.",
      footer = "  toolrack secrets connect crm")
  void connect(
      @Parameters(paramLabel = "NAME", description = "The secret.") String name,
      @Option(names = "--user", paramLabel = "ID", description = USER) @Nullable String user,
      @Option(
              names = "--port",
              paramLabel = "N",
              description = "Where the browser comes back to. The default is 8765.")
          @Nullable Integer port) {
    new SignInCommands(session).connect(name, user, port);
  }

  @Command(
      name = "sign-ins",
      description = "List the users who have signed in.",
      footer = "  toolrack secrets sign-ins")
  void signIns() {
    new SignInCommands(session).list();
  }

  @Command(
      name = "disconnect",
      description = "Delete a user's tokens. The provider is not told.",
      footer = "  toolrack secrets disconnect crm")
  void disconnect(
      @Parameters(paramLabel = "NAME", description = "The secret.") String name,
      @Option(names = "--user", paramLabel = "ID", description = USER) @Nullable String user) {
    new SignInCommands(session).disconnect(name, user);
  }

  @Command(
      name = "per-tenant",
      description =
          "Have the rack's tools take a secret from the calling tenant, with no fallback.",
      footer = "  toolrack secrets per-tenant shop_api_key --host api.shop.example")
  void perTenant(
      @Parameters(paramLabel = "NAME", description = "As in {{secret:NAME}}.") String name,
      @Option(
              names = "--host",
              required = true,
              paramLabel = "HOST",
              description = "Send it only to this host, or to *.DOMAIN. Can be repeated.")
          String[] hosts) {
    session.refuseTenant("the rack declares this for all its tenants.");
    AllowedHosts allowed = AllowedHosts.of(hosts);
    session.rack().secrets().perTenant(name, allowed);
    out.json(
        Output.object().put("name", name).set("perTenantHosts", Output.array(allowed.patterns())));
    out.line("Each tenant now sets its own " + name + ", for " + allowed + ".");
  }

  @Command(
      name = "remove",
      description = "Remove a secret, and any declaration that it is per tenant.",
      footer = "  toolrack secrets remove shop_api_key")
  void remove(@Parameters(paramLabel = "NAME", description = "The secret.") String name) {
    Secrets secrets = session.rack().secrets();
    if (!secrets.remove(name)) {
      throw CommandException.unknown("secret", name, secrets.names());
    }
    out.json(Output.object().put("removed", name));
    out.line("Removed the secret " + name + ".");
  }

  @Command(
      name = "rotate-key",
      description = {
        "Encrypt every secret under a new master key.",
        "If TOOLRACK_MASTER_KEY is set, the new key comes from a prompt or standard input. Otherwise one is made, and replaces the key file."
      },
      footer = {"  toolrack secrets rotate-key", "  toolrack secrets rotate-key < new.key"})
  void rotateKey() {
    session.refuseTenant("one master key covers every tenant.");
    Home home = new Home(session.shell());
    if (home.usesKeyFile()) {
      Path file = home.rotateKeyFile();
      out.json(Output.object().put("keyFile", file.toString()));
      out.line("Made a new master key for the store. Back up " + file + ".");
      if (Input.isWaiting(session.shell())) {
        out.warn(
            "standard input was not used. It gives the new key only with TOOLRACK_MASTER_KEY.");
      }
    } else {
      home.rotateGivenKey();
      out.json(Output.object().putNull("keyFile"));
      out.line("The store has the new master key. Set TOOLRACK_MASTER_KEY to it.");
    }
    out.warn(
        "restart every running 'toolrack serve'. With the old key it cannot set secrets or read new ones.");
  }
}
