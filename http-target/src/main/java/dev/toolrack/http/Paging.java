package dev.toolrack.http;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.toolrack.ToolCall;
import dev.toolrack.ToolResult;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Tells the model of the rest of a list, and which arguments fetch its next page. Serves one call.
 */
final class Paging {
  private static final List<String> PAGE_NAMES =
      List.of("page", "pagenumber", "pageno", "pagenum", "currentpage", "pageindex");
  private static final List<String> SIZE_NAMES = List.of("perpage", "pagesize", "limit", "size");
  private static final List<String> OFFSET_NAMES = List.of("offset", "skip", "pageoffset");
  private static final List<String> CURSOR_NAMES =
      List.of(
          "cursor",
          "pagetoken",
          "nexttoken",
          "nextpagetoken",
          "paginationtoken",
          "continuationtoken",
          "continuation",
          "startcursor",
          "pagecursor",
          "marker",
          "locator");

  private final ToolCall call;
  private final RenderedRequest request;
  private final PageHints hints;
  private final ParameterNames names;

  /** Takes the request as the arguments alone make it, without any cursor. */
  Paging(RequestTemplate template, ToolCall call, RenderedRequest request, PageHints hints) {
    this.call = call;
    this.request = request;
    this.names = new ParameterNames(template, call);
    boolean numbered = names.find(PAGE_NAMES).or(() -> names.find(OFFSET_NAMES)).isPresent();
    this.hints = numbered ? hints.withCountsOfTheBody() : hints;
  }

  /** Adds the notes and metadata to the result of a request to {@code answered}. */
  ToolResult describe(ToolResult page, URI answered) {
    List<PageHints.Next> pointers = new ArrayList<>(hints.next());
    pointers.removeIf(pointer -> pointsBackTo(answered, pointer) || isProbablyData(pointer));
    // A call that has a cursor came by a link, so that server's silence marks the end as well.
    boolean hasCursor =
        call.cursor()
            .or(() -> names.find(CURSOR_NAMES).filter(call.arguments()::hasNonNull))
            .isPresent();
    if (pointers.isEmpty() && !hints.marksTheEnd() && !hasCursor) {
      counted(page).ifPresent(pointers::add);
    }
    ToolResult result = page;
    if (hints.total().isPresent()) {
      long total = hints.total().get();
      result = result.withNote("Total: " + total).withMetadata("total", total);
    }
    for (PageHints.Next pointer : pointers) {
      Optional<ObjectNode> next =
          pointer.isUrl() ? byLink(answered, pointer.value()) : byValue(pointer);
      if (next.filter(this::survivesRedaction).isPresent()) {
        return result.withNextPage(next.get());
      }
    }
    return pointers.isEmpty() && !hints.saysThereIsMore()
        ? result
        : result.withNote("There are more results than these.").withMetadata("incomplete", true);
  }

  private boolean survivesRedaction(ObjectNode arguments) {
    return !call.holdsSecret(arguments.toString());
  }

  /** A field that is only called "next" may be a title, or the address of a neighbouring item. */
  private boolean isProbablyData(PageHints.Next pointer) {
    return pointer.name().equals("next")
        && (pointer.isUrl()
            ? !pointer.value().contains("?")
            : pointer.value().contains(" ") || argumentFor(pointer).isEmpty());
  }

  /** Some servers mark the last page by pointing to it again. */
  private boolean pointsBackTo(URI answered, PageHints.Next pointer) {
    if (!pointer.isUrl()) {
      return argumentFor(pointer)
          .map(name -> call.arguments().path(name).asText())
          .filter(pointer.value()::equals)
          .isPresent();
    }
    return Optional.ofNullable(ServerUrls.resolve(answered, pointer.value()))
        .flatMap(link -> NextLink.of(answered, link, names))
        .filter(NextLink::changesNothing)
        .isPresent();
  }

  /** Works the next page out for a server that only counts. */
  private Optional<PageHints.Next> counted(ToolResult page) {
    Optional<String> pageArgument = names.find(PAGE_NAMES);
    boolean fromZero =
        pageArgument
            .map(names::schemaOf)
            .filter(
                schema ->
                    schema.path("minimum").asInt(1) == 0 && schema.path("default").asInt(0) == 0)
            .isPresent();
    long first = fromZero ? 0 : 1;
    long number = pageArgument.flatMap(this::sentNumber).or(hints::pageNumber).orElse(first);
    PageHints.Next nextPage = new PageHints.Next("nextpage", Long.toString(number + 1));
    if (hints.pageCount().isPresent()) {
      return Optional.of(nextPage).filter(next -> number - first + 1 < hints.pageCount().get());
    }
    long total = hints.total().orElse(hints.saysThereIsMore() ? Long.MAX_VALUE : 0L);
    long items =
        total == 0
            ? 0
            : page.json()
                .filter(JsonNode::isArray)
                .map(JsonNode::size)
                .orElse(hints.envelope().items());
    Optional<String> offsetArgument = names.find(OFFSET_NAMES);
    if (hints.lastIndex().isPresent()
        || (offsetArgument.isPresent() && pageArgument.flatMap(this::sentNumber).isEmpty())) {
      long end =
          hints
              .lastIndex()
              .map(last -> last + 1)
              .orElse(offsetArgument.flatMap(this::sentNumber).orElse(0L) + items);
      return Optional.of(new PageHints.Next("nextoffset", Long.toString(end)))
          .filter(next -> end < total && (items > 0 || hints.lastIndex().isPresent()));
    }
    long earlier = number - first;
    boolean more =
        items > 0
            && pageArgument.isPresent()
            && (earlier + 1) * items < total
            && !isShortLastPage(earlier, items, total);
    return Optional.of(nextPage).filter(next -> more);
  }

  /**
   * Whether the earlier pages held all the rest. Their size is the one that was asked for, or else
   * a round number where this page's is not. In doubt the answer is no, which costs one empty page.
   */
  private boolean isShortLastPage(long earlier, long items, long total) {
    if (earlier == 0 || (total - items) % earlier != 0) {
      return false;
    }
    long size = (total - items) / earlier;
    return names
        .find(SIZE_NAMES)
        .flatMap(this::sentNumber)
        .map(asked -> asked == size)
        .orElse(size % 5 == 0 && items % 5 != 0);
  }

  private Optional<Long> sentNumber(String argument) {
    return Optional.of(call.arguments().path(argument).asText())
        .filter(text -> text.matches("\\d{1,15}"))
        .map(Long::valueOf);
  }

  private Optional<ObjectNode> byLink(URI answered, String reference) {
    NextLink link =
        Optional.ofNullable(ServerUrls.resolve(answered, reference))
            .flatMap(url -> NextLink.of(request.uri(), url, names))
            .orElse(null);
    if (link == null || link.changesNothing() || link.overridesHost(names, call.fixedArguments())) {
      return Optional.empty();
    }
    Optional<ObjectNode> plain =
        link.toArguments(call.clientArguments(), names).filter(this::survivesRedaction);
    // A link is for GET, so only arguments can page any other method.
    if (request.method() != Method.GET || (plain.isPresent() && !link.hasPlus())) {
      return plain;
    }
    return call.argumentsWithCursor(link.toCursor()).or(() -> plain);
  }

  private Optional<ObjectNode> byValue(PageHints.Next pointer) {
    return argumentFor(pointer)
        .flatMap(
            argument ->
                names
                    .valueOf(argument, pointer.value())
                    .map(value -> call.clientArguments().<ObjectNode>set(argument, value)));
  }

  private Optional<String> argumentFor(PageHints.Next pointer) {
    String name = pointer.name();
    String bare = name.replaceFirst("^(xms|x)?(pagination|paging)?(next)?", "");
    List<String> candidates = new ArrayList<>(List.of(name, bare));
    if (bare.equals("offset")) {
      candidates.addAll(OFFSET_NAMES);
    } else if (bare.equals("page") && pointer.value().matches("\\d+")) {
      candidates.addAll(PAGE_NAMES);
    } else if (!bare.isEmpty() || !pointer.value().matches("\\d+")) {
      candidates.addAll(CURSOR_NAMES);
    }
    // An API's own token or key is a credential, whatever a server calls its cursor.
    candidates.removeAll(List.of("token", "key"));
    return names.find(candidates);
  }
}
