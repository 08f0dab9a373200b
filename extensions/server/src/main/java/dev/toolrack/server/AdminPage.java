package dev.toolrack.server;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.toolrack.Execution;
import dev.toolrack.Executions;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The part of a list that a request asks for. A cursor holds on any node. */
final class AdminPage {
  private static final int DEFAULT_LIMIT = 100;
  private static final int MAX_LIMIT = 1000;

  private final AdminRequest request;
  private final int limit;

  AdminPage(AdminRequest request) {
    this.request = request;
    String text = request.query("limit").orElse(Integer.toString(DEFAULT_LIMIT));
    limit = text.matches("[0-9]{1,4}") ? Integer.parseInt(text) : 0;
    if (limit < 1 || limit > MAX_LIMIT) {
      throw new StatusException(400, "limit must be a whole number from 1 to " + MAX_LIMIT + ".");
    }
  }

  /** Pages a sorted list. The cursor is the last name sent, so it holds while items come and go. */
  <T> AdminReply byName(List<T> all, Function<T, String> name, Function<T, JsonNode> json) {
    String after = cursor("after.", ".+").orElse("");
    return reply(
        all.stream().dropWhile(item -> name.apply(item).compareTo(after) <= 0),
        last -> "after." + name.apply(last),
        json);
  }

  /** Pages a ranked list, in which an item has only its position. */
  <T> AdminReply byRank(List<T> all, Function<T, JsonNode> json) {
    int skipped = cursor("rank.", "[0-9]{1,9}").map(Integer::parseInt).orElse(0);
    return reply(all.stream().skip(skipped), last -> "rank." + (skipped + limit), json);
  }

  AdminReply byAge(Executions query, Function<Execution, JsonNode> json) {
    Executions rest =
        cursor("before.", "[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}")
            .map(query::olderThan)
            .orElse(query);
    return reply(rest.limit(limit + 1).list().stream(), last -> "before." + last.id(), json);
  }

  private Optional<String> cursor(String prefix, String pattern) {
    Optional<String> cursor = request.query("cursor");
    if (cursor.isPresent() && !cursor.get().matches(Pattern.quote(prefix) + pattern)) {
      throw new StatusException(
          400, "cursor is not one that this list gave. Leave it out for the first page.");
    }
    return cursor.map(text -> text.substring(prefix.length()));
  }

  private <T> AdminReply reply(
      Stream<T> rest, Function<T, String> cursorAfter, Function<T, JsonNode> json) {
    List<T> items = rest.limit(limit + 1L).toList();
    ObjectNode page = AdminReply.object();
    page.putArray("items").addAll(items.stream().limit(limit).map(json).toList());
    if (items.size() > limit) {
      page.put("nextCursor", cursorAfter.apply(items.get(limit - 1)));
    }
    return AdminReply.ok(page);
  }
}
