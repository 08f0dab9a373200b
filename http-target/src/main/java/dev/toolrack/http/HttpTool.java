package dev.toolrack.http;

import dev.toolrack.Configuration;
import dev.toolrack.SideEffect;
import dev.toolrack.Tool;
import dev.toolrack.ToolCall;
import dev.toolrack.ToolHandler;
import dev.toolrack.ToolResult;
import java.time.Duration;

/** One tool, parsed and bound to the client and the rules of its target. */
final class HttpTool implements ToolHandler {
  static final Duration MAX_TIMEOUT = Duration.ofDays(1);
  private static final int MAX_RETRIES = 10;

  private final RequestTemplate template;
  private final Duration timeout;
  private final int retries;
  private final boolean followRedirects;
  private final HeaderNotes notes;
  private final Network network;

  HttpTool(Tool tool, Duration defaultTimeout, Network network) {
    Configuration http = Configuration.of(tool);
    http.allowOnly(
        "method",
        "url",
        "headers",
        "cookies",
        "body",
        "omitEmptyBody",
        "otherArgumentsInBody",
        "dataUrlAsFile",
        "xml",
        "encoding",
        "basicAuth",
        "responseHeaders",
        "followRedirects",
        "timeoutMs",
        "retries");
    this.template = RequestTemplate.parse(http, TemplateScope.parse(http, tool.inputSchema()));
    this.timeout =
        Duration.ofMillis(
            http.optionalInt("timeoutMs", 1, (int) MAX_TIMEOUT.toMillis())
                .orElse((int) defaultTimeout.toMillis()));
    this.retries = http.optionalInt("retries", 0, MAX_RETRIES).orElse(0);
    this.followRedirects = http.optionalBoolean("followRedirects").orElse(true);
    this.notes = HeaderNotes.parse(http);
    this.network = network;

    boolean repeatable =
        template.method().isIdempotent()
            || !tool.sideEffect().writes()
            || tool.sideEffect() == SideEffect.IDEMPOTENT_WRITE;
    if (retries > 0 && !repeatable) {
      throw http.refuse(
          "retries",
          "could repeat a write, because "
              + template.method()
              + " is not idempotent. Remove it, or state a sideEffect of read-only or"
              + " idempotent-write.");
    }
  }

  @Override
  public ToolResult handle(ToolCall call) {
    Deadline deadline = Deadline.after(call.timeout(timeout));
    while (true) {
      RenderedRequest request = template.render(new PlaceholderValues(call, false));
      network.rules().of(call).check(request.uri());
      Exchange exchange =
          new Exchange(
              network, deadline, new Answers(template, notes, call, request), followRedirects);
      ToolResult result =
          exchange.run(atCursor(request, call).withDefaults(call.outgoingHeaders()), retries);
      // A call renews its secrets only once.
      if (!exchange.wasUnauthorized(request) || !call.renewSecrets()) {
        return result;
      }
    }
  }

  /** Looks up no host. The first rendering refuses what a call would, and the second is shown. */
  @Override
  public ToolResult dryRun(ToolCall call) {
    template.render(new PlaceholderValues(call, false));
    return DryRun.describe(atCursor(template.render(new PlaceholderValues(call, true)), call));
  }

  private static RenderedRequest atCursor(RenderedRequest request, ToolCall call) {
    return call.cursor()
        .map(cursor -> request.movedTo(NextLink.fromCursor(cursor).applyTo(request.uri())))
        .orElse(request);
  }
}
