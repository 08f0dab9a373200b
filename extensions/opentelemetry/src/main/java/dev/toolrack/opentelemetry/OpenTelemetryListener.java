package dev.toolrack.opentelemetry;

import dev.toolrack.CallInfo;
import dev.toolrack.CallListener;
import dev.toolrack.ToolResult;
import io.opentelemetry.api.OpenTelemetry;
import io.opentelemetry.api.common.Attributes;
import io.opentelemetry.api.common.AttributesBuilder;
import io.opentelemetry.api.metrics.DoubleHistogram;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.StatusCode;
import io.opentelemetry.api.trace.Tracer;
import io.opentelemetry.api.trace.propagation.W3CTraceContextPropagator;
import io.opentelemetry.context.Context;
import io.opentelemetry.context.Scope;
import io.opentelemetry.context.propagation.TextMapGetter;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Gives each call a span and a measurement, refused calls too. Neither has an argument, a result,
 * an exception's text, a caller, or a name that a model has made up. Thread-safe.
 */
public final class OpenTelemetryListener implements CallListener {
  private static final String SCOPE = "dev.toolrack";
  private static final List<Double> SECONDS =
      List.of(0.001, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1.0, 2.5, 5.0, 10.0, 30.0, 60.0);

  private final Tracer tracer;
  private final DoubleHistogram durations;
  private final Map<String, Running> running = new ConcurrentHashMap<>();

  private record Running(Context context, Scope scope, long startNanos) {}

  private OpenTelemetryListener(OpenTelemetry telemetry) {
    tracer = telemetry.getTracer(SCOPE);
    durations =
        telemetry
            .getMeter(SCOPE)
            .histogramBuilder("toolrack.call.duration")
            .setDescription("The time of a tool call")
            .setUnit("s")
            .setExplicitBucketBoundariesAdvice(SECONDS)
            .build();
  }

  /** Returns a listener for {@link dev.toolrack.Toolrack.Builder#listener}. */
  public static OpenTelemetryListener of(OpenTelemetry telemetry) {
    return new OpenTelemetryListener(telemetry);
  }

  @Override
  @SuppressWarnings("MustBeClosedChecker") // callEnded closes it, on this thread.
  public void callStarted(CallInfo call) {
    Context parent = parentOf(call);
    Span span =
        tracer
            .spanBuilder(call.toolName().map(name -> "execute_tool " + name).orElse("execute_tool"))
            .setParent(parent)
            .setAllAttributes(
                labelsOf(call).put("toolrack.execution.id", call.executionId()).build())
            .startSpan();
    Context context = parent.with(span);
    running.put(call.executionId(), new Running(context, context.makeCurrent(), System.nanoTime()));
  }

  /** A script's calls run on other threads, so their parent is found by its id. */
  private Context parentOf(CallInfo call) {
    return call.parentId()
        .map(running::get)
        .map(Running::context)
        .orElseGet(
            () ->
                W3CTraceContextPropagator.getInstance()
                    .extract(Context.current(), call.metadata(), new Metadata()));
  }

  private static AttributesBuilder labelsOf(CallInfo call) {
    AttributesBuilder labels = Attributes.builder().put("gen_ai.operation.name", "execute_tool");
    call.toolName()
        .ifPresent(
            name -> {
              labels.put("gen_ai.tool.name", name);
              call.toolset().ifPresent(toolset -> labels.put("toolrack.toolset", toolset));
            });
    return labels;
  }

  /** Only the trace's ids leave. Baggage is the host's own business. */
  @Override
  public Map<String, String> outgoingHeaders(CallInfo call) {
    Map<String, String> headers = new HashMap<>();
    Running own = running.get(call.executionId());
    if (own != null) {
      W3CTraceContextPropagator.getInstance()
          .inject(own.context, headers, (carrier, name, value) -> headers.put(name, value));
    }
    return headers;
  }

  @Override
  public void callEnded(CallInfo call, ToolResult result, @Nullable Throwable failure) {
    Running own = running.remove(call.executionId());
    if (own == null) {
      return;
    }
    own.scope.close();
    Span span = Span.fromContext(own.context);
    AttributesBuilder labels = labelsOf(call);
    if (result.isError()) {
      labels.put("error.type", result.verdict().name());
      span.setStatus(StatusCode.ERROR);
    }
    Attributes all = labels.build();
    span.setAllAttributes(all).end();
    durations.record((System.nanoTime() - own.startNanos) / 1e9, all, own.context);
  }

  private static final class Metadata implements TextMapGetter<Map<String, String>> {
    @Override
    @SuppressWarnings("deprecation") // Older versions of the API, which a host may have, need it.
    public Iterable<String> keys(Map<String, String> metadata) {
      return metadata.keySet();
    }

    @Override
    public @Nullable String get(@Nullable Map<String, String> metadata, String key) {
      return metadata == null ? null : metadata.get(key);
    }
  }
}
