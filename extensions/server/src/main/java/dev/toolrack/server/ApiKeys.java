package dev.toolrack.server;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.toolrack.Caller;
import dev.toolrack.Rack;
import dev.toolrack.Records;
import dev.toolrack.Tenant;
import dev.toolrack.json.Json;
import dev.toolrack.json.Nodes;
import dev.toolrack.text.Hashes;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The API keys of a rack, or of one tenant. They are kept in its store, as hashes, so every process
 * that shares the store knows them. Thread-safe.
 */
public final class ApiKeys {
  private static final String PREFIX = "trk_";
  private static final int RANDOM_BYTES = 32;
  private static final Pattern NAME = Pattern.compile("[A-Za-z0-9_][A-Za-z0-9_.-]{0,63}");

  /** No name or id has this, so a tenant's key never reads as one of the rack. */
  private static final String AFTER_TENANT = "~";

  private static final Pattern TENANT_KEY =
      Pattern.compile(
          PREFIX
              + "([A-Za-z0-9][A-Za-z0-9_.-]{0,63})"
              + AFTER_TENANT
              + NAME.pattern()
              + "_[0-9a-f]{64}");
  private static final int MAX_TENANT_KEYS = 100;
  private static final SecureRandom RANDOM = new SecureRandom();

  private static final Set<String> FIELDS =
      Set.of("sha256", "admin", "toolsets", "toolsetIds", "created");

  /**
   * A key as it was made.
   *
   * @param toolsetIds lacks the toolsets of a key from format 1, whose ids are empty
   */
  private record Stored(String record, ByteBuffer hash, ApiKey key, JsonNode toolsetIds) {}

  private final Rack rack;
  private final @Nullable String tenant;
  private final String prefix;
  private final Records records;

  /** Spares parsing a record for every request. An entry counts only while the store agrees. */
  private final Map<String, Stored> parsed = new ConcurrentHashMap<>();

  private ApiKeys(Rack rack) {
    this.rack = rack;
    this.tenant = rack instanceof Tenant own ? own.id() : null;
    this.prefix = tenant == null ? PREFIX : PREFIX + tenant + AFTER_TENANT;
    this.records = rack.records("api-keys");
  }

  /**
   * Returns the keys of a rack, which do not include its tenants', or those of one tenant. A tenant
   * can have 100, and they are removed with it.
   */
  public static ApiKeys of(Rack rack) {
    return new ApiKeys(rack);
  }

  /**
   * Returns the tenant that a key names, which proves nothing until that tenant's keys {@linkplain
   * #verify verify} it. That loads the tenant, so ask {@link dev.toolrack.Tenants#contains} first.
   */
  public static Optional<String> tenantOf(String key) {
    if (!key.contains(AFTER_TENANT)) {
      return Optional.empty();
    }
    Matcher parts = TENANT_KEY.matcher(key);
    return parts.matches() ? Optional.of(parts.group(1)) : Optional.empty();
  }

  /**
   * Makes a key that may use everything, within its tenant if it has one.
   *
   * @param name up to 64 ASCII letters, digits, {@code _}, {@code .} or {@code -}
   * @return the key, which cannot be read again
   * @throws IllegalArgumentException if the name is taken or not allowed, or the tenant has too
   *     many keys
   */
  public String createAdmin(String name) {
    return store(name, true, List.of());
  }

  /**
   * Like {@link #createAdmin}, for a key that may use only these toolsets. It does not open a later
   * toolset that is given the name of one that was removed.
   *
   * @throws IllegalArgumentException also if no toolset is given, or one does not exist
   */
  public String create(String name, Collection<String> toolsets) {
    if (toolsets.isEmpty()) {
      throw new IllegalArgumentException(
          "an API key needs at least one toolset, or to be an admin key");
    }
    for (String toolset : toolsets) {
      if (rack.toolsets().get(toolset).isEmpty()) {
        throw new IllegalArgumentException(
            "there is no toolset " + Json.write(toolset) + ". Create it before its API key.");
      }
    }
    return store(name, false, List.copyOf(new TreeSet<>(toolsets)));
  }

  private String store(String name, boolean admin, List<String> toolsets) {
    if (!NAME.matcher(name).matches() || name.equals(Caller.anonymous().id())) {
      throw new IllegalArgumentException(
          "the name of an API key must be 1 to 64 ASCII letters, digits, _, . or -, not starting with . or -, and not \"anonymous\"");
    }
    byte[] random = new byte[RANDOM_BYTES];
    RANDOM.nextBytes(random);
    // With its name in it a key is found in one look-up, and whoever finds a leaked one knows which
    // to revoke.
    String key = prefix + name + "_" + HexFormat.of().formatHex(random);
    ObjectNode record = JsonNodeFactory.instance.objectNode();
    // A key has 256 random bits, so it needs neither a salt nor a slow hash.
    record.put("sha256", Hashes.sha256(key));
    record.put("admin", admin);
    toolsets.forEach(record.putArray("toolsets")::add);
    ObjectNode ids = record.putObject("toolsetIds");
    toolsets.forEach(toolset -> ids.put(toolset, rack.toolsets().idOf(toolset).orElse("")));
    record.put("created", Instant.ofEpochMilli(System.currentTimeMillis()).toString());
    if (!records.putIfAbsent(name, Json.write(record))) {
      throw new IllegalArgumentException(
          "there is already an API key named \"" + name + "\". Revoke it, or choose another name.");
    }
    // Counting afterwards keeps the limit when several nodes make keys at once.
    if (tenant != null && records.all().size() > MAX_TENANT_KEYS) {
      records.remove(name);
      throw new IllegalArgumentException(
          "a tenant can have " + MAX_TENANT_KEYS + " API keys. Revoke one first.");
    }
    return key;
  }

  /**
   * Revokes a key: its next request is refused, and its running calls and open streams are stopped.
   * Returns whether there was one of this name.
   */
  public boolean revoke(String name) {
    return NAME.matcher(name).matches() && records.remove(name);
  }

  /** Returns every key, ordered by name. */
  public List<ApiKey> list() {
    return records.all().entrySet().stream()
        .map(entry -> current(parse(entry.getKey(), entry.getValue())))
        .toList();
  }

  /**
   * Returns the key that a client presented, or empty if it is wrong or revoked. The rack's keys
   * never verify a tenant's.
   */
  public Optional<ApiKey> verify(String key) {
    int nameEnd = key.length() - 2 * RANDOM_BYTES - 1;
    if (nameEnd <= prefix.length() || !key.startsWith(prefix)) {
      return Optional.empty();
    }
    byte[] hash = Hashes.sha256Bytes(key);
    Stored stored = find(key.substring(prefix.length(), nameEnd));
    return stored != null && MessageDigest.isEqual(hash, stored.hash().array())
        ? Optional.of(current(stored))
        : Optional.empty();
  }

  /** Returns the key without the toolsets that have been removed since it was made. */
  private ApiKey current(Stored stored) {
    ApiKey key = stored.key();
    List<String> toolsets = new ArrayList<>(key.toolsets());
    return toolsets.removeIf(toolset -> !opens(stored, toolset))
        ? new ApiKey(tenant, key.name(), key.isAdmin(), toolsets, key.created())
        : key;
  }

  private boolean opens(Stored stored, String toolset) {
    return rack.toolsets()
        .idOf(toolset)
        .equals(Optional.of(stored.toolsetIds().path(toolset).asText()));
  }

  /**
   * Returns whether a verified key still stands, and still opens a toolset if one is given. Another
   * key of its name was made at another time.
   */
  boolean isCurrent(ApiKey key, @Nullable String toolset) {
    Stored stored = find(key.name());
    return stored != null
        && stored.key().created().equals(key.created())
        && stored.key().isAdmin() == key.isAdmin()
        && (toolset == null
            || key.isAdmin()
            || (stored.key().allows(toolset) && opens(stored, toolset)));
  }

  /** Returns whether a key has this name. */
  boolean has(String name) {
    return NAME.matcher(name).matches() && find(name) != null;
  }

  /** Returns whether text is meant as a key, and not as a token. */
  static boolean isKey(String presented) {
    return presented.startsWith(PREFIX);
  }

  private @Nullable Stored find(String name) {
    String record = records.get(name).orElse(null);
    if (record == null) {
      parsed.remove(name);
      return null;
    }
    Stored stored = parsed.get(name);
    if (stored == null || !stored.record().equals(record)) {
      stored = parse(name, record);
      parsed.put(name, stored);
    }
    return stored;
  }

  private Stored parse(String name, String record) {
    JsonNode json = Json.parse(record);
    List<String> toolsets = Nodes.values(json.path("toolsets")).map(JsonNode::asText).toList();
    Instant created = Instant.parse(json.path("created").asText());
    // A field of a later version may narrow the key, so such a key matches nothing here.
    boolean understood =
        json.properties().stream().allMatch(field -> FIELDS.contains(field.getKey()));
    return new Stored(
        record,
        ByteBuffer.wrap(HexFormat.of().parseHex(understood ? json.path("sha256").asText() : "")),
        new ApiKey(tenant, name, json.path("admin").booleanValue(), toolsets, created),
        json.path("toolsetIds"));
  }
}
