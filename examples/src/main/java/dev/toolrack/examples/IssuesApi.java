package dev.toolrack.examples;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.toolrack.json.Json;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Stands in for GitHub on loopback: one repository with 137 issues of 7 KB each, 30 to a page. */
final class IssuesApi implements AutoCloseable {
  /** Not the first or the last, so that only an agent that reads every page can know. */
  static final int OLDEST = 12;

  private static final int ISSUES = 137;
  private static final int PAGE = 30;
  private static final String PATH = "/repos/acme/shop/issues";
  private static final Pattern PAGE_NUMBER = Pattern.compile("(?:^|&)page=(\\d{1,3})");

  private final HttpServer server;
  private final List<String> comments = new CopyOnWriteArrayList<>();

  IssuesApi() throws IOException {
    server =
        HttpServer.create(
            new InetSocketAddress(InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), 0), 0);
    server.createContext(PATH, this::serve);
    server.start();
  }

  String url() {
    return "http://127.0.0.1:" + server.getAddress().getPort();
  }

  /** Returns the path of each comment that was posted. */
  List<String> comments() {
    return List.copyOf(comments);
  }

  private void serve(HttpExchange exchange) throws IOException {
    if (exchange.getRequestMethod().equals("POST")) {
      comments.add(exchange.getRequestURI().getPath());
      JsonNode comment = Json.parse(exchange.getRequestBody().readAllBytes());
      ShopApi.reply(exchange, 201, Map.of("id", 9001, "body", comment.path("body")));
      return;
    }
    Matcher asked = PAGE_NUMBER.matcher(String.valueOf(exchange.getRequestURI().getQuery()));
    int page = asked.find() ? Integer.parseInt(asked.group(1)) : 1;
    if (page * PAGE < ISSUES) {
      exchange
          .getResponseHeaders()
          .set("Link", "<" + url() + PATH + "?page=" + (page + 1) + ">; rel=\"next\"");
    }
    ShopApi.reply(
        exchange,
        200,
        IntStream.range(0, ISSUES)
            .skip((page - 1L) * PAGE)
            .limit(PAGE)
            .mapToObj(i -> issue(ISSUES - i))
            .toList());
  }

  private static Map<String, Object> issue(int number) {
    Instant created =
        Instant.parse("2024-01-01T00:00:00Z")
            .plus(Duration.ofDays(number == OLDEST ? -400 : number));
    return Map.of(
        "number",
        number,
        "title",
        "Problem " + number,
        "created_at",
        created.toString(),
        "body",
        "It fails. ".repeat(700));
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
