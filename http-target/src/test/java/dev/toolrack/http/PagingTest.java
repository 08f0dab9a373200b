package dev.toolrack.http;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.toolrack.Caller;
import dev.toolrack.Content;
import dev.toolrack.Store;
import dev.toolrack.Tool;
import dev.toolrack.ToolOverride;
import dev.toolrack.ToolResult;
import dev.toolrack.Toolrack;
import dev.toolrack.Verdict;
import dev.toolrack.http.WireServer.Reply;
import dev.toolrack.json.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class PagingTest {
  private static final String JSON = "Content-Type: application/json";
  private static final Pattern MORE = Pattern.compile("More results: call again with (\\{.*})");
  private static final int ISSUES = 137;

  @AutoClose private final Rig rig = new Rig();

  /** Each says where the page after {@code end} items is, in the way of some real API. */
  static Stream<Arguments> servers() {
    return Stream.of(
        server(
            "page={{page}}",
            end ->
                "Link: <https://api.example/repositories/9/issues?state=open&page="
                    + (end / 30 + 1)
                    + ">; rel=\"next\", <https://api.example/x>; rel=\"last\""),
        server("page={{page}}", end -> "Link: <?page=" + (end / 30 + 1) + ">; rel=next"),
        server("page={{page}}", end -> "X-Next-Page: " + (end / 30 + 1)),
        server("page={{page}}", end -> "X-WP-TotalPages: 5"),
        server("page={{page}}", end -> "X-Other: only the total tells"),
        server(
            "offset={{offset}}", end -> "Content-Range: " + (end - 30) + "-" + (end - 1) + "/137"),
        server("offset={{offset}}", end -> "X-Other: only the total tells"),
        server(
            "after={{cursor}}",
            end -> "Link: </issues?state=open&after=c%2B" + end + ">; rel=\"prefetch next\""),
        server("after={{cursor}}", end -> "X-Next-Cursor: c+" + end),
        server("a=1", end -> "Link: </issues?state=open&a=1&after=c%2B" + end + ">; rel=\"next\""),
        server(
            "a=1",
            end ->
                "Link: </issues/more/" + end + "?state=open&after=c%2B" + end + ">; rel=\"next\""));
  }

  private static Arguments server(String query, IntFunction<String> header) {
    return Arguments.of(query, header);
  }

  @ParameterizedTest
  @MethodSource("servers")
  void anAgentThatDoesWhatEachResultSaysReadsAllFivePages(
      String query, IntFunction<String> header) {
    rig.rack.secrets().put("k", "sk-4f9c2b7e81d6");
    rig.get(
        "$url/issues?key={{secret:k}}&state={{state}}&" + query,
        Stream.of("state", "page", "offset", "cursor")
            .filter(name -> name.equals("state") || query.contains("{{" + name))
            .toArray(String[]::new));
    rig.server.replies(
        (request, socket) -> {
          int start = startOf(request.target());
          int end = Math.min(start + 30, ISSUES);
          String body = IntStream.range(start, end).boxed().toList().toString();
          String more = end < ISSUES ? header.apply(end) : "X-Other: none";
          Reply.of(200, body, JSON, "X-Total-Count: 137", more, "Connection: close")
              .send(request, socket);
        });

    List<Integer> read = new ArrayList<>();
    String arguments = "{\"state\":\"open\"}";
    for (int calls = 0; arguments != null && calls < 10; calls++) {
      ToolResult page = rig.rack.view().call(rig.name(), arguments);
      assertThat(page.text())
          .contains("Total: 137")
          .doesNotContain("http", "127.0.0.1", "/issues", "sk-");
      page.json().orElseThrow().forEach(issue -> read.add(issue.intValue()));
      Matcher more = MORE.matcher(page.text());
      arguments = more.find() ? more.group(1) : null;
      assertThat(page.metadata().get("nextPage"))
          .isEqualTo(arguments == null ? null : Json.parse(arguments));
    }

    assertThat(read).isEqualTo(IntStream.range(0, ISSUES).boxed().toList());
    assertThat(rig.server.take())
        .hasSize(5)
        .allSatisfy(
            sent -> assertThat(sent.target()).contains("key=sk-4f9c2b7e81d6", "state=open"));
  }

  private static int startOf(String target) {
    Matcher place = Pattern.compile("(page=|offset=|after=c%2B)(\\d+)").matcher(target);
    if (!place.find()) {
      return 0;
    }
    int number = Integer.parseInt(place.group(2));
    return place.group(1).equals("page=") ? (number - 1) * 30 : number;
  }

  @Test
  void theBodyStaysFirstAndTheNoteComesLast() {
    rig.get("$url/issues?page={{page}}", "page");

    ToolResult result = answer("{}", "[1]", "Link: </issues?page=2>; rel=\"next\"");

    assertThat(result.content())
        .extracting(Content::text)
        .containsExactly("[1]", "More results: call again with {\"page\":2}");
    assertThat(result.metadata().at("/headers/link").asText()).contains("page=2");
    assertThat(result.metadata().path("status").asInt()).isEqualTo(200);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      {'results':[1],'next':'https://api.example/items?page=2'}        | {'page':2}
      {'value':[1],'@odata.nextLink':'/items?page=2'}                  | {'page':2}
      {'_embedded':{'a':[1]},'_links':{'next':{'href':'?page=2'}}}     | {'page':2}
      {'items':[1],'meta':{'next_page':2}}                             | {'page':2}
      {'items':[1],'nextPageToken':'é/='}                              | {'token':'é/='}
      {'items':[1],'response_metadata':{'next_cursor':'abc'}}          | {'token':'abc'}
      {'items':[1],'response_metadata':{'next_cursor':''}}             |
      {'items':[1],'next_cursor':'abc','has_more':false}               |
      {'items':[1],'next':null}                                        |
      {'items':[{'next':'/items?page=2'}],'episode':{'next':'/items/2'}} |
      {'title':'Pilot','next':'/items?page=2'}                         |
      {'tags':[],'next':'The finale'}                                  |
      """,
      quoteCharacter = '`')
  void aPointerInTheBodyCountsToo(String body, String next) {
    rig.get("$url/items?page={{page}}&pageToken={{token}}", "page", "token");

    ToolResult result = answer("{}", Rig.json(body), "X-Other: none");

    assertThat(result.note())
        .isEqualTo(
            Optional.ofNullable(next)
                .map(json -> "More results: call again with " + Rig.json(json)));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Link: </items?page=1>; rel=\"prev\"; title=\"rel=next, or so\"",
        "Link: </items?page=3>; rel=\"next\"; results=\"false\"",
        "Link: </items?page=2>; rel=\"next\"",
        "X-Next-Page: ",
        "X-Total-Pages: 2"
      })
  void theLastPageHasNoNote(String header) {
    rig.get("$url/items?page={{page}}", "page");

    assertThat(answer("{'page':2}", "[1]", header).content()).hasSize(1);
  }

  @Test
  void aCursorStandsForTheFiltersThatItsLinkLeavesOut() {
    rig.get("$url/items?q={{q}}&limit={{limit}}&page_info={{info}}", "q", "limit", "info");

    ToolResult result =
        answer("{'q':'a','limit':5}", "[1]", "Link: </items?limit=5&page_info=xy>; rel=next");

    assertThat(result.metadata().get("nextPage")).hasToString("{\"limit\":5,\"info\":\"xy\"}");
  }

  @Test
  void aSealedCursorServesOnlyItsCallerAndArgumentsOnAnyNode() {
    Store store = Store.inMemory();
    Toolrack first = Toolrack.builder().store(store).target(HttpTarget.create()).build();
    try (first;
        Toolrack second = Toolrack.builder().store(store).target(HttpTarget.create()).build()) {
      first.tools().register(Tool.fromJson(rig.definition("{'url':'$url/items?q={{q}}'}", "q")));
      rig.server.replies(Reply.of(200, "[1]", JSON, "Link: </items?q=a&after=xy>; rel=next"));
      ObjectNode next =
          (ObjectNode) first.view().call(rig.name(), Map.of("q", "a")).metadata().get("nextPage");
      rig.server.take();

      assertThat(rig.sent(second.view().call(rig.name(), next)).target())
          .isEqualTo("/items?q=a&after=xy");
      for (ToolResult refused :
          List.of(
              first.view().as(Caller.of("bob")).call(rig.name(), next),
              first.view().call(rig.name(), next.deepCopy().put("q", "b")),
              first.view().call(rig.name(), next.deepCopy().put("_next", "admin=true")))) {
        rig.assertNothingSent(refused, Verdict.INVALID_ARGUMENTS, "_next");
      }
    }
  }

  @Test
  void aLinkNeitherShowsNorChangesAFixedArgument() {
    rig.get("$url/items?tenant={{tenant}}&page={{page}}", "tenant", "page");
    rig.rack
        .toolsets()
        .add("acme", rig.name(), ToolOverride.builder().fixedArgument("tenant", "acme").build());
    rig.server.replies(
        Reply.of(200, "[1]", JSON, "Link: </items?tenant=acme&page=2>; rel=next"),
        Reply.of(200, "[1]", JSON, "Link: </items?tenant=other&page=2>; rel=next"));

    assertThat(rig.rack.view("acme").call(rig.name(), "{}").note())
        .hasValue("More results: call again with {\"page\":2}");
    assertThat(rig.rack.view("acme").call(rig.name(), "{}").note())
        .hasValue("There are more results than these.");
  }

  @Test
  void aFilterKeepsTheWayOnThatItCutsFromTheBody() {
    ObjectNode definition = rig.definition("{'url':'$url/items?cursor={{cursor}}'}", "cursor");
    definition.putObject("response").put("path", "items");
    rig.register(definition);

    ToolResult result =
        answer("{}", Rig.json("{'items':[1],'next_cursor':'abc'}"), "X-Other: none");

    assertThat(result.text()).isEqualTo("[1]\nMore results: call again with {\"cursor\":\"abc\"}");
  }

  @Test
  void aWriteIsNotToBeCalledAgain() {
    rig.tool("{'method':'DELETE','url':'$url/items?page={{page}}'}", "page");

    assertThat(answer("{}", "[1]", "Link: </items?page=2>; rel=next").note()).isEmpty();
  }

  private ToolResult answer(String arguments, String body, String header) {
    rig.server.replies(Reply.of(200, body, JSON, header));
    return rig.call(arguments);
  }
}
