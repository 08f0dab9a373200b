package dev.toolrack.boot;

import dev.toolrack.CallInfo;
import dev.toolrack.CallListener;
import dev.toolrack.ToolResult;
import io.micrometer.observation.Observation;
import io.micrometer.observation.ObservationRegistry;
import io.micrometer.observation.transport.Kind;
import io.micrometer.observation.transport.ReceiverContext;
import io.micrometer.tracing.Span;
import io.micrometer.tracing.TraceContext;
import io.micrometer.tracing.handler.TracingObservationHandler;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.springframework.util.ClassUtils;

/** Gives each call an observation, which has nothing that a model or a tool wrote. */
final class ObservationListener implements CallListener {
  private static final String NONE = "none";

  private final ObservationRegistry registry;
  private final boolean traces =
      ClassUtils.isPresent("io.micrometer.tracing.Span", getClass().getClassLoader());
  private final Map<String, Observation.Scope> running = new ConcurrentHashMap<>();

  ObservationListener(ObservationRegistry registry) {
    this.registry = registry;
  }

  @Override
  public void callStarted(CallInfo call) {
    if (registry.isNoop()) {
      return;
    }
    // A script's calls run on other threads, so their parent is found by its id.
    Optional<Observation> parent =
        call.parentId().map(running::get).map(Observation.Scope::getCurrentObservation);
    Observation observation =
        Observation.createNotStarted(
                "toolrack.call",
                () -> parent.isPresent() ? new Observation.Context() : contextOf(call),
                registry)
            .contextualName(
                call.toolName().map(name -> "execute_tool " + name).orElse("execute_tool"))
            .lowCardinalityKeyValue("gen_ai.operation.name", "execute_tool")
            .lowCardinalityKeyValue("gen_ai.tool.name", call.toolName().orElse(NONE))
            .lowCardinalityKeyValue(
                "toolrack.toolset", call.toolName().flatMap(known -> call.toolset()).orElse(NONE))
            .highCardinalityKeyValue("toolrack.execution.id", call.executionId());
    running.put(
        call.executionId(),
        parent.map(observation::parentObservation).orElse(observation).start().openScope());
  }

  private static Observation.Context contextOf(CallInfo call) {
    if (!call.metadata().containsKey("traceparent")) {
      return new Observation.Context();
    }
    ReceiverContext<Map<String, String>> received = new ReceiverContext<>(Map::get, Kind.SERVER);
    received.setCarrier(call.metadata());
    return received;
  }

  @Override
  public Map<String, String> outgoingHeaders(CallInfo call) {
    Observation.Scope own = running.get(call.executionId());
    return own == null || !traces ? Map.of() : Tracing.headersOf(own.getCurrentObservation());
  }

  @Override
  public void callEnded(CallInfo call, ToolResult result, @Nullable Throwable failure) {
    Observation.Scope own = running.remove(call.executionId());
    if (own != null) {
      own.close();
      own.getCurrentObservation()
          .lowCardinalityKeyValue("error.type", result.isError() ? result.verdict().name() : NONE)
          .stop();
    }
  }

  /** A class of its own, which is loaded only if the application has Micrometer Tracing. */
  private static final class Tracing {
    private Tracing() {}

    static Map<String, String> headersOf(Observation observation) {
      TracingObservationHandler.TracingContext tracing =
          observation.getContext().get(TracingObservationHandler.TracingContext.class);
      Span span = tracing == null ? null : tracing.getSpan();
      if (span == null || span.context().traceId().matches("0*")) {
        return Map.of();
      }
      TraceContext ids = span.context();
      String trace = "0".repeat(32 - ids.traceId().length()) + ids.traceId();
      return Map.of(
          "traceparent",
          "00-"
              + trace
              + "-"
              + ids.spanId()
              + (Boolean.TRUE.equals(ids.sampled()) ? "-01" : "-00"));
    }
  }
}
