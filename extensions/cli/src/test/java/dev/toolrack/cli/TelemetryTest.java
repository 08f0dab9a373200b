package dev.toolrack.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.Test;

class TelemetryTest extends InProcess {
  @Test
  void nothingIsExportedUnlessTheEnvironmentNamesAPlace() {
    assertThat(Telemetry.of(Map.of("OTEL_SERVICE_NAME", "shop", "OTEL_EXPORTER_OTLP_ENDPOINT", "")))
        .isNull();
  }

  @Test
  void aRefusedCallIsExportedBeforeTheCommandEnds() throws Exception {
    Map<String, String> received = new ConcurrentHashMap<>();
    HttpServer collector =
        HttpServer.create(new InetSocketAddress(InetAddress.getByName("127.0.0.1"), 0), 0);
    collector.createContext(
        "/",
        exchange -> {
          received.put(
              exchange.getRequestURI().getPath(),
              new String(exchange.getRequestBody().readAllBytes(), UTF_8));
          exchange.sendResponseHeaders(200, -1);
          exchange.close();
        });
    collector.start();
    environment.put(
        "OTEL_EXPORTER_OTLP_ENDPOINT", "http://127.0.0.1:" + collector.getAddress().getPort());
    try {
      assertThat(run("tools", "run", "absent").status()).isEqualTo(1);
    } finally {
      collector.stop(0);
    }

    assertThat(received.get("/v1/traces")).contains("execute_tool", "UNKNOWN_TOOL", "toolrack");
    assertThat(received.get("/v1/metrics")).contains("toolrack.call.duration");
  }
}
