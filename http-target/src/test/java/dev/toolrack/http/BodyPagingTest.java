package dev.toolrack.http;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.toolrack.ToolResult;
import dev.toolrack.http.WireServer.Reply;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class BodyPagingTest {
  @AutoClose private final Rig rig = new Rig();

  private ToolResult answered(String parameter, String body, String... headers) {
    rig.rack.secrets().put("env", "production");
    rig.get("$url/items?env={{secret:env}}&" + parameter + "={{" + parameter + "}}", parameter);
    String[] all =
        Stream.concat(Stream.of(headers), Stream.of("Content-Type: application/json"))
            .toArray(String[]::new);
    rig.server.replies(Reply.of(200, body.replace('\'', '"'), all));
    return rig.rack.view().call(rig.name(), "{}");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      page   | {'data':[1,2],'page':1,'total':6,'total_pages':3}         | 2
      page   | {'data':[1,2],'meta':{'current_page':1,'last_page':3}}    | 2
      page   | {'data':[1,2],'meta':{'current_page':3,'last_page':3}}    | ``
      page   | {'total_count':6,'items':[1,2]}                           | 2
      page   | {'total_count':2,'items':[1,2]}                           | ``
      page   | {'items':[1,2],'has_more':true}                           | 2
      offset | {'items':[1,2],'offset':0,'total':6}                      | 2
      offset | {'items':[1,2],'has_more':true}                           | 2
      cursor | {'nextPageToken':'abc'}                                   | abc
      cursor | {'items':{'a':{}},'next_cursor':'abc'}                    | abc
      after  | {'data':{'a':{'b':{'nodes':[1],'pageInfo':{'hasNextPage':true,'endCursor':'abc'}}}}}  | abc
      after  | {'data':{'a':{'b':{'nodes':[1],'pageInfo':{'hasNextPage':false,'endCursor':'abc'}}}}} | ``
      """)
  void theBodyLeadsToTheNextPage(String parameter, String body, String next) {
    ObjectNode metadata = answered(parameter, body).metadata();

    assertThat(metadata.path("nextPage").path(parameter).asText()).isEqualTo(next);
    assertThat(metadata.has("incomplete")).isFalse();
  }

  @Test
  void anOrdersTotalIsNoCount() {
    assertThat(answered("id", "{'items':[1,2],'total':600}").note()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"production-17", "ab+c/d=="})
  void aCursorThatAnArgumentWouldChangeGoesBackAsItCame(String cursor) {
    JsonNode next =
        answered("cursor", "[]", "Link: </items?cursor=" + cursor + ">; rel=next")
            .metadata()
            .get("nextPage");
    List<String> targets = new CopyOnWriteArrayList<>();
    rig.server.replies(
        (request, socket) -> {
          targets.add(request.target());
          Reply.of(200, "[]").send(request, socket);
        });

    rig.rack.view().call(rig.name(), next);

    assertThat(targets).containsExactly("/items?env=production&cursor=" + cursor);
  }
}
