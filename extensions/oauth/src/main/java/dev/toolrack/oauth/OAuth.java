package dev.toolrack.oauth;

import static java.util.Objects.requireNonNull;

import dev.toolrack.AllowedHosts;
import dev.toolrack.Caller;
import dev.toolrack.DefinitionException;
import dev.toolrack.PrivateRecords;
import dev.toolrack.Rack;
import dev.toolrack.Secret;
import dev.toolrack.SecretType;
import dev.toolrack.Store;
import dev.toolrack.Tenant;
import dev.toolrack.ToolException;
import dev.toolrack.http.HttpTarget;
import dev.toolrack.json.Json;
import java.net.URI;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Makes a secret that is an {@link OAuthClient} stand for a fresh access token, and signs users in.
 * One serves one rack. Thread-safe.
 *
 * <pre>{@code
 * HttpTarget http = HttpTarget.create();
 * OAuth oauth = OAuth.create(http);
 * Toolrack rack = Toolrack.builder().target(http).secretType(oauth).build();
 * }</pre>
 *
 * <p>A user is a {@link Caller}'s id within its tenant. For a tenant's user, pass {@code
 * caller.inTenant(id)}.
 */
public final class OAuth implements SecretType {
  private final TokenEndpoint endpoint;
  private final UnaryOperator<Caller> users;
  private final TokenCache cache = new TokenCache();
  private final AtomicReference<@Nullable Vault> opened = new AtomicReference<>();
  private volatile @Nullable URI callback;

  /**
   * A user who has signed in.
   *
   * @param secret the secret's name
   * @param user the caller's id
   * @param since when the user signed in
   */
  public record Connection(String secret, String user, Instant since) {}

  private OAuth(HttpTarget http, UnaryOperator<Caller> users) {
    this.endpoint = new TokenEndpoint(requireNonNull(http, "http"));
    this.users = requireNonNull(users, "users");
  }

  /** Returns one that reaches providers with this target's proxy, TLS settings and host rules. */
  public static OAuth create(HttpTarget http) {
    return create(http, UnaryOperator.identity());
  }

  /**
   * The same, for a host at which one person calls under several ids. The function gives the caller
   * whose sign-in counts.
   */
  public static OAuth create(HttpTarget http, UnaryOperator<Caller> users) {
    return new OAuth(http, users);
  }

  /**
   * Sets where providers send the browser back to, which is where the host calls {@link #finish}.
   * Without it, a call whose user must sign in gives no link.
   *
   * @throws DefinitionException unless it is https, or http on loopback
   */
  public OAuth callbackAt(URI url) {
    callback = URI.create(OAuthClient.checked("the callback", url.toString()));
    return this;
  }

  /**
   * Returns the link at which a user signs in. It is good once, for up to 15 minutes. A tenant's
   * own secret hides the rack's.
   *
   * @throws DefinitionException if there is no such secret, or it has no authorization URL
   * @throws IllegalStateException if there is no {@linkplain #callbackAt callback}
   */
  public URI start(String secret, Caller user) {
    URI redirect = callback;
    if (redirect == null) {
      throw new IllegalStateException(
          "say where providers send the browser back to, with callbackAt");
    }
    Caller who = userOf(user);
    String owner =
        who.tenant().filter(tenant -> vault().secret(tenant, secret).isPresent()).orElse(null);
    Secret found =
        vault()
            .secret(owner, secret)
            .filter(one -> OAuthClient.of(one).isPerUser())
            .orElseThrow(
                () ->
                    new DefinitionException(
                        "the secret "
                            + Json.write(secret)
                            + " is not an OAuth client with an authorization URL."));
    OAuthClient client = OAuthClient.of(found);
    return new SignIns(vault(), endpoint)
        .link(Holder.of(secret, owner, found, client, who), client, redirect);
  }

  /**
   * Finishes a sign-in, and returns the name of the secret.
   *
   * @param query the callback's query, as the browser sent it
   * @param user whose browser it is, by the host's own login. Never take this from the query: it is
   *     what keeps one person from being signed in under another's name.
   * @throws SignInException if the link was not this user's or is spent, or the provider refused
   */
  public String finish(String query, Caller user) throws InterruptedException {
    Holder holder =
        new SignIns(vault(), endpoint).finish(requireNonNull(query, "query"), userOf(user));
    cache.forget(holder::equals);
    return holder.name();
  }

  /** Returns who has signed in, among the rack's own callers or a tenant's. */
  public List<Connection> connections(Rack rack) {
    String tenant = rack instanceof Tenant own ? own.id() : null;
    return vault()
        .records(tenant)
        .list(Grant.KEYS)
        .map(Grant::of)
        .filter(grant -> !grant.text("user").isEmpty() && isInForce(grant, tenant))
        .map(
            grant ->
                new Connection(
                    grant.text("secret"),
                    grant.text("user"),
                    Instant.ofEpochMilli(grant.time("since"))))
        .sorted(Comparator.comparing(Connection::secret).thenComparing(Connection::user))
        .toList();
  }

  private boolean isInForce(Grant grant, @Nullable String tenant) {
    return vault()
        .secret(grant.json().path("ofTenant").booleanValue() ? tenant : null, grant.text("secret"))
        .filter(
            secret -> OAuthClient.of(secret).identity(secret.hosts()).equals(grant.text("client")))
        .isPresent();
  }

  /**
   * Deletes a user's tokens, and returns whether there were any. Other nodes stop using them within
   * a minute. The provider is not told.
   */
  public boolean disconnect(String secret, Caller user) {
    Caller who = userOf(user);
    String tenant = who.tenant().orElse(null);
    boolean found = delete(tenant, new Holder(secret, null, tenant, who.id(), "").key());
    found |=
        tenant != null && delete(tenant, new Holder(secret, tenant, tenant, who.id(), "").key());
    cache.forget(
        holder ->
            holder.name().equals(secret)
                && holder.user().equals(who.id())
                && Objects.equals(holder.tenant(), tenant));
    return found;
  }

  private boolean delete(@Nullable String tenant, String prefix) {
    PrivateRecords records = vault().records(tenant);
    boolean found = false;
    List<Store.PrivateRecord> left;
    // A renewal may change a record between the reading and the deleting.
    do {
      left = records.list(Grant.KEYS + prefix).toList();
      left.forEach(one -> records.compareAndSet(one.key(), one.version(), null, null));
      found |= !left.isEmpty();
    } while (!left.isEmpty());
    return found;
  }

  /** The host's function cannot move a user to another tenant. */
  private Caller userOf(Caller caller) {
    return users.apply(caller).inTenant(caller.tenant().orElse(null));
  }

  private Vault vault() {
    Vault vault = opened.get();
    if (vault == null) {
      throw new IllegalStateException("give this to Toolrack.builder().secretType(...) first");
    }
    return vault;
  }

  @Override
  public String type() {
    return OAuthClient.TYPE;
  }

  @Override
  public void open(Vault vault) {
    if (!opened.compareAndSet(null, vault)) {
      throw new IllegalStateException("this OAuth already serves a rack");
    }
  }

  @Override
  public void check(Secret secret) {
    OAuthClient client = OAuthClient.fromJson(secret.settings());
    if (secret.hosts().equals(AllowedHosts.any())) {
      throw new DefinitionException(
          "an OAuth client needs the hosts that its tokens may be sent to.");
    }
    if (!client.isPerUser() && secret.value().isBlank()) {
      throw new DefinitionException(
          "an OAuth client needs its secret or, for users to sign in, an authorization URL.");
    }
  }

  @Override
  public String value(Use use, @Nullable String rejected) throws InterruptedException {
    OAuthClient client = OAuthClient.of(use.secret());
    Holder holder = Holder.of(use.name(), use.owner(), use.secret(), client, userOf(use.caller()));
    URI redirect = callback;
    return cache
        .get(new Renewal(holder, client, vault(), endpoint), rejected, use.patience())
        .orElseThrow(
            () ->
                ToolException.signIn(
                    use.name(),
                    redirect == null
                        ? null
                        : new SignIns(vault(), endpoint).link(holder, client, redirect)));
  }

  @Override
  public void secretRemoved(@Nullable String tenant, String name) {
    delete(tenant, Holder.prefixOf(name, tenant));
    cache.forget(holder -> holder.name().equals(name) && Objects.equals(holder.owner(), tenant));
  }

  @Override
  public void tenantRemoved(String tenant) {
    cache.forget(holder -> tenant.equals(holder.tenant()));
  }

  /** Waits for the renewals under way. The rack calls this. */
  @Override
  public void close() {
    cache.close();
  }
}
