package dev.toolrack.cli;

import dev.toolrack.CallListener;
import dev.toolrack.opentelemetry.OpenTelemetryListener;
import io.opentelemetry.sdk.OpenTelemetrySdk;
import io.opentelemetry.sdk.autoconfigure.AutoConfiguredOpenTelemetrySdk;
import io.opentelemetry.sdk.autoconfigure.spi.ConfigurationException;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Exports spans and measurements as the standard {@code OTEL_} variables say. */
record Telemetry(OpenTelemetrySdk sdk) implements AutoCloseable {

  /**
   * Returns null unless the environment names somewhere to send them, so nothing is sent by
   * default.
   */
  static @Nullable Telemetry of(Map<String, String> environment) {
    Map<String, String> settings = new HashMap<>();
    environment.forEach(
        (name, value) -> {
          if (name.startsWith("OTEL_") && !value.isBlank()) {
            settings.put(name.toLowerCase(Locale.ROOT).replace('_', '.'), value);
          }
        });
    for (String signal : List.of("traces", "metrics")) {
      boolean named =
          settings.containsKey("otel.exporter.otlp.endpoint")
              || settings.containsKey("otel.exporter.otlp." + signal + ".endpoint");
      settings.putIfAbsent("otel." + signal + ".exporter", named ? "otlp" : "none");
    }
    if ("none".equals(settings.get("otel.traces.exporter"))
        && "none".equals(settings.get("otel.metrics.exporter"))) {
      return null;
    }
    settings.put("otel.logs.exporter", "none");
    settings.putIfAbsent("otel.exporter.otlp.protocol", "http/protobuf");
    if (!settings.getOrDefault("otel.resource.attributes", "").contains("service.name=")) {
      settings.putIfAbsent("otel.service.name", "toolrack");
    }
    try {
      return new Telemetry(
          AutoConfiguredOpenTelemetrySdk.builder()
              .addPropertiesSupplier(() -> settings)
              .disableShutdownHook()
              .build()
              .getOpenTelemetrySdk());
    } catch (ConfigurationException | IllegalStateException | IllegalArgumentException e) {
      throw new CommandException(
          "the OTEL_ variables cannot be used, and only OTLP over http/protobuf is built in: "
              + e.getMessage());
    }
  }

  CallListener listener() {
    return OpenTelemetryListener.of(sdk);
  }

  /** Sends what is left. */
  @Override
  public void close() {
    sdk.close();
  }
}
