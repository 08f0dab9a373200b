package dev.toolrack.http;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.toolrack.ToolCall;
import dev.toolrack.ToolResult;
import dev.toolrack.Verdict;
import java.net.http.HttpResponse;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Turns a server's answer to one call into what the model reads and what the host is told. */
record Answers(
    RequestTemplate template, HeaderNotes notes, ToolCall call, RenderedRequest request) {

  /** Returns the result of a 2xx answer. Another origin's says nothing of this tool's pages. */
  ToolResult success(HttpResponse<?> response, ToolResult body, boolean fromOtherOrigin)
      throws AttemptFailure {
    int status = response.statusCode();
    Envelope envelope = Envelope.of(body.content().get(0));
    if (envelope.hasOnlyErrors() && GraphQl.isRequest(request)) {
      throw AttemptFailure.lasting(
              Verdict.UPSTREAM_ERROR,
              "The server answered HTTP " + status + ", with errors and no data.")
          .with(body.text());
    }
    ToolResult result = body;
    for (String line : notes.of(request.method(), status, response.headers())) {
      result = result.withNote(line);
    }
    PageHints hints =
        fromOtherOrigin || !mayBeAList(status) ? null : PageHints.of(response.headers(), envelope);
    return hints == null
        ? result
        : new Paging(template, call, request, hints).describe(result, response.uri());
  }

  /**
   * Many searches are a POST that nobody has declared read-only. No other write is called again.
   */
  private boolean mayBeAList(int status) {
    return !call.tool().sideEffect().writes() || (request.method() == Method.POST && status == 200);
  }

  AttemptFailure failure(HttpResponse<?> response, String body, boolean fromOtherOrigin) {
    List<String> lines =
        new ArrayList<>(notes.of(request.method(), response.statusCode(), response.headers()));
    if (fromOtherOrigin) {
      lines.add(0, "A redirect led to that server, so it got no credentials.");
    }
    return AttemptFailure.status(response, lines, body);
  }

  static ToolResult withMetadata(ToolResult result, HttpResponse<?> response) {
    ObjectNode headers = JsonNodeFactory.instance.objectNode();
    response
        .headers()
        .map()
        .forEach(
            (name, values) -> {
              if (!HeaderNotes.isCredential(name)) {
                headers.put(name.toLowerCase(Locale.ROOT), String.join(", ", values));
              }
            });
    return result.withMetadata("status", response.statusCode()).withMetadata("headers", headers);
  }
}
