package dev.toolrack.openapi;

import dev.toolrack.DefinitionException;
import dev.toolrack.Limits;
import dev.toolrack.Tool;
import dev.toolrack.ToolResult;
import dev.toolrack.Toolrack;
import dev.toolrack.Verdict;
import dev.toolrack.http.HttpTarget;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.util.Map;

/** Fetches a document through an {@code http} tool, for its deadline, size cap and host rules. */
final class Download {
  private Download() {}

  static byte[] get(URI url, HttpTarget.Builder http, int maxBytes) {
    if (!Servers.isHttp(url)) {
      throw new DefinitionException("the document's URL must start with https:// or http://.");
    }
    Limits limits = Limits.defaults().withMaxResultBytes(maxBytes).withMaxMessageChars(300);
    try (Toolrack rack = Toolrack.builder().target(http.build()).limits(limits).build()) {
      String address = url.toASCIIString().split("#", -1)[0];
      rack.tools()
          .register(Tool.builder("download").target("http", Map.of("url", address)).build());
      ToolResult result = rack.view().call("download", "{}");
      if (result.verdict() == Verdict.LIMIT_EXCEEDED) {
        throw Documents.tooLarge(maxBytes);
      }
      if (result.isError()) {
        String message =
            "cannot download the document from " + url.getHost() + ": " + result.text();
        throw new UncheckedIOException(message, new IOException(result.text()));
      }
      return result.content().get(0).bytes();
    }
  }
}
