package dev.toolrack.call;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.toolrack.Caller;
import dev.toolrack.Limits;
import dev.toolrack.Progress;
import dev.toolrack.TenantLimits;
import dev.toolrack.Tool;
import dev.toolrack.ToolCall;
import dev.toolrack.ToolResult;
import dev.toolrack.catalog.OfferedTool;
import dev.toolrack.catalog.TenantCatalog;
import dev.toolrack.json.Json;
import dev.toolrack.schema.CompiledSchema;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A call whose arguments have passed its tool's schema. */
final class ValidCall implements ToolCall {
  private final CallState state;
  private final OfferedTool offered;
  private final ClientArguments client;
  private final @Nullable String cursor;
  private final ObjectNode arguments;
  private final List<List<String>> droppedNulls;

  ValidCall(
      ClientArguments client,
      @Nullable String cursor,
      ObjectNode arguments,
      List<List<String>> droppedNulls) {
    this.state = client.state();
    this.offered = client.tool();
    this.client = client;
    this.cursor = cursor;
    this.arguments = arguments;
    this.droppedNulls = droppedNulls;
  }

  @Override
  public String executionId() {
    return state.executionId();
  }

  @Override
  public Optional<String> parentId() {
    return state.parentId();
  }

  @Override
  public String calledName() {
    return state.calledName();
  }

  @Override
  public Optional<String> toolName() {
    return state.toolName();
  }

  @Override
  public Map<String, String> metadata() {
    return state.metadata();
  }

  @Override
  public Tool tool() {
    return offered.entry().tool();
  }

  @Override
  public Optional<String> connector() {
    return state.connector();
  }

  @Override
  public Optional<String> toolset() {
    return state.toolset();
  }

  @Override
  public Caller caller() {
    return state.caller();
  }

  @Override
  public ObjectNode arguments() {
    return arguments;
  }

  @Override
  public ToolCall withArguments(JsonNode others) {
    String json = Json.write(requireNonNull(others, "arguments"));
    CompiledSchema.Prepared checked = ArgumentChecks.acceptOthers(client, json);
    // A null of the client's is still ambiguous, unless the interceptor has given it a value.
    List<List<String>> nulls =
        Stream.concat(
                droppedNulls.stream().filter(path -> !hasValueAt(others, path)),
                checked.droppedNulls().stream())
            .distinct()
            .toList();
    return new ValidCall(client, cursor, (ObjectNode) checked.arguments(), nulls);
  }

  @Override
  public ObjectNode clientArguments() {
    return client.tree();
  }

  @Override
  public Optional<ObjectNode> argumentsWithCursor(String next) {
    return client.withCursor(requireNonNull(next, "cursor"));
  }

  @Override
  public Optional<String> cursor() {
    return Optional.ofNullable(cursor);
  }

  private static boolean hasValueAt(JsonNode tree, List<String> path) {
    JsonNode value = tree;
    for (String name : path) {
      value = value.path(name);
    }
    return !value.isMissingNode();
  }

  @Override
  public <T> T argumentsAs(Class<T> type) {
    return state.settings().binding().bind(this, type);
  }

  @Override
  public ToolResult resultOf(@Nullable Object value) throws Exception {
    return state.settings().binding().resultOf(this, value);
  }

  @Override
  public Map<String, String> outgoingHeaders() {
    return new Listeners(state.settings().listeners()).outgoingHeaders(state);
  }

  @Override
  public Set<String> fixedArguments() {
    return offered.fixed().keySet();
  }

  @Override
  public List<List<String>> droppedNulls() {
    return droppedNulls;
  }

  @Override
  public ToolResult callTool(String name, String json) {
    CallContext outer = state.context();
    CallContext context =
        new CallContext(
            outer.catalog(),
            outer.toolset(),
            outer.caller(),
            state.timeLeft(),
            null,
            outer.metadata(),
            executionId());
    Route route =
        state.innerCalls().routeFrom(offered, state.route().builtIn() != null, state.isTenants());
    return client
        .pipeline()
        .call(context, route, requireNonNull(name, "name"), requireNonNull(json, "arguments"));
  }

  @Override
  public Limits limits() {
    return state.settings().limits();
  }

  @Override
  public void reserve(long bytes, Duration patience) throws InterruptedException {
    state.reserve(bytes, timeout(patience));
  }

  @Override
  public Optional<Instant> deadline() {
    Duration timeout = state.context().timeout();
    return timeout == null ? Optional.empty() : Optional.of(state.startedAt().plus(timeout));
  }

  @Override
  public Duration timeout(Duration own) {
    Duration left = state.timeLeft();
    return left != null && left.compareTo(own) < 0 ? left : own;
  }

  @Override
  public String secret(String name) {
    return state.secrets().valueFor(name, null);
  }

  @Override
  public String secret(String name, String host) {
    return state.secrets().valueFor(name, requireNonNull(host, "host"));
  }

  @Override
  public String secretUrl(String name) {
    return state.secrets().url(name);
  }

  @Override
  public boolean isTenantsSecret(String name) {
    return state.secrets().isTenants(name);
  }

  @Override
  public boolean renewSecrets() {
    return state.secrets().renew();
  }

  @Override
  public void requireApproval(String reason) {
    state.requireApproval(requireNonNull(reason, "reason"));
  }

  @Override
  public Optional<TenantLimits> tenantLimits() {
    return state.isTenants() && state.context().catalog() instanceof TenantCatalog tenant
        ? Optional.of(tenant.tenantLimits())
        : Optional.empty();
  }

  /** Returns this call with arguments that were valid when they were frozen. */
  ValidCall withFrozen(ObjectNode frozen) {
    return new ValidCall(client, cursor, frozen, droppedNulls);
  }

  @Override
  public void conceal(String value) {
    state.conceal(value);
  }

  @Override
  public boolean holdsSecret(String text) {
    return state.redactor().finds(text);
  }

  @Override
  public void progress(Progress progress) {
    Consumer<Progress> listener = state.context().progress();
    if (listener != null) {
      listener.accept(progress.withMessage(state.clean(progress.message())));
    }
  }

  @Override
  public void diagnostic(String line) {
    state.addDiagnostic(line);
  }

  /** Names the call and leaves its arguments out. */
  @Override
  public String toString() {
    return "ToolCall[" + tool().name() + ", " + executionId() + "]";
  }
}
