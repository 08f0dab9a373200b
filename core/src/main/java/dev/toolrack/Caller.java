package dev.toolrack;

import java.security.Principal;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Who is calling. The host says so through {@link ToolView#as}; a model never can. Immutable. */
public final class Caller {
  private static final Caller ANONYMOUS = new Caller("anonymous", Map.of(), null, null);

  private final String id;
  private final Map<String, String> attributes;

  private final @Nullable Principal principal;
  private final @Nullable String tenant;

  private Caller(
      String id,
      Map<String, String> attributes,
      @Nullable Principal principal,
      @Nullable String tenant) {
    this.tenant = tenant;
    this.principal = principal;
    this.id = id;
    this.attributes = attributes;
  }

  /** Returns the caller of a view that was given none. It has no attributes, not even an id. */
  public static Caller anonymous() {
    return ANONYMOUS;
  }

  /** Returns a caller with this id, which is also its attribute {@code id}. */
  public static Caller of(String id) {
    if (Objects.requireNonNull(id, "a caller's id cannot be null; use Caller.anonymous()")
        .isBlank()) {
      throw new IllegalArgumentException("a caller's id cannot be blank");
    }
    return new Caller(id, Map.of("id", id), null, null);
  }

  /**
   * Returns this caller with the host's own proof of who it is, such as Spring Security's {@code
   * Authentication}. It follows a call to whichever thread runs it. It is never logged, and plays
   * no part in equality.
   */
  public Caller withPrincipal(Principal principal) {
    return new Caller(id, attributes, Objects.requireNonNull(principal, "principal"), tenant);
  }

  /** Returns what {@link #withPrincipal} was given. */
  public Optional<Principal> principal() {
    return Optional.ofNullable(principal);
  }

  /** Returns every attribute. */
  public Map<String, String> attributes() {
    return attributes;
  }

  /** Returns this caller with one more attribute, such as a region. It cannot be {@code id}. */
  public Caller with(String attribute, String value) {
    if (attribute.equals("id")) {
      throw new IllegalArgumentException("the attribute id is set by Caller.of(id)");
    }
    Map<String, String> more = new HashMap<>(attributes);
    more.put(attribute, value);
    return new Caller(id, Map.copyOf(more), principal, tenant);
  }

  /** Returns the id of the {@link Tenant} whose view this caller uses. */
  public Optional<String> tenant() {
    return Optional.ofNullable(tenant);
  }

  /**
   * Returns this caller as one of a tenant or, given none, of the rack. A view does this to its
   * caller, whatever the caller had.
   */
  public Caller inTenant(@Nullable String other) {
    return Objects.equals(tenant, other) ? this : new Caller(id, attributes, principal, other);
  }

  /**
   * Returns text that tells this caller from one with the same id in another tenant. Key what you
   * keep for a caller by it.
   */
  public String qualifiedId() {
    return (tenant == null ? "/" : tenant + "/") + id;
  }

  /** Returns the id that the log records. */
  public String id() {
    return id;
  }

  /** Returns one attribute. Attributes are never logged. */
  public Optional<String> attribute(String name) {
    return Optional.ofNullable(attributes.get(name));
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Caller that
        && id.equals(that.id)
        && attributes.equals(that.attributes)
        && Objects.equals(tenant, that.tenant);
  }

  @Override
  public int hashCode() {
    return Objects.hash(id, attributes);
  }

  @Override
  public String toString() {
    return "Caller[" + (tenant == null ? id : qualifiedId()) + "]";
  }
}
