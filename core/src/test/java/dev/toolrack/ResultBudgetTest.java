package dev.toolrack;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.toolrack.json.Json;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ResultBudgetTest {
  private static final int BUDGET = 1000;

  private final Store store = Store.inMemory();
  @AutoClose private final Toolrack first = Toolrack.builder().store(store).build();
  @AutoClose private final Toolrack second = Toolrack.builder().store(store).build();
  private ToolResult answer;

  @BeforeEach
  void register() {
    first.tools().register(Tool.builder("big").build(), call -> answer);
  }

  private ToolResult call(ToolResult result) {
    answer = result;
    return first.view().withMaxResultChars(BUDGET).call("big", "{}");
  }

  private ToolResult read(JsonNode arguments) {
    return second.view().withMaxResultChars(BUDGET).call("read_result", arguments);
  }

  @Test
  void readingOnFromASecondNodeGivesBackTheWholeOfAnyValue() {
    Random random = new Random(20261229);
    int trimmed = 0;
    for (int run = 0; run < 150; run++) {
      JsonNode whole = any(random, 0);
      ToolResult part = call(ToolResult.of(whole));
      ObjectNode holder =
          JsonNodeFactory.instance.objectNode().set("whole", part.json().orElseThrow());
      trimmed += part.metadata().isEmpty() ? 0 : 1;
      for (int reads = 0; !part.metadata().isEmpty() && reads < 10_000; reads++) {
        assertThat(part.text()).hasSizeLessThanOrEqualTo(BUDGET);
        JsonNode next = Json.parse(part.note().orElseThrow().split("call read_result with ", 2)[1]);
        part = read(next);
        append(
            holder,
            JsonPointer.compile("/whole" + next.path("path").asText()),
            part.json().orElseThrow());
      }
      assertThat(holder.get("whole")).hasToString(whole.toString());
    }
    assertThat(trimmed).isGreaterThan(50);
  }

  private static JsonNode any(Random random, int depth) {
    int count = random.nextInt(9);
    return switch (depth == 4 ? random.nextInt(2) : random.nextInt(depth == 0 ? 1 : 0, 4)) {
      case 0 -> Json.parse("12345678901234567890.10");
      case 1 ->
          TextNode.valueOf(
              "a\"\n😀é\u0001 ".repeat(random.nextInt(5) == 0 ? random.nextInt(400) : count));
      case 2 -> Json.tree(Stream.generate(() -> any(random, depth + 1)).limit(count).toList());
      default -> {
        ObjectNode object = JsonNodeFactory.instance.objectNode();
        IntStream.range(0, count)
            .forEach(
                i ->
                    object.set(
                        List.of("a.b", "c/d~", "", "0").get(i % 4) + "k".repeat(i / 4),
                        any(random, depth + 1)));
        yield object;
      }
    };
  }

  private static void append(JsonNode holder, JsonPointer at, JsonNode more) {
    JsonNode part = holder.at(at);
    if (part instanceof ArrayNode array) {
      array.addAll((ArrayNode) more);
    } else if (part instanceof ObjectNode object) {
      object.setAll((ObjectNode) more);
    } else if (holder.at(at.head()) instanceof ArrayNode parent) {
      parent.set(at.last().getMatchingIndex(), part.asText() + more.asText());
    } else {
      ((ObjectNode) holder.at(at.head()))
          .put(at.last().getMatchingProperty(), part.asText() + more.asText());
    }
  }

  @Test
  void readingOnGivesBackPlainTextAndFindGivesItsPlaces() {
    String whole =
        IntStream.range(0, 500).mapToObj(i -> "line " + i + " 😀\n").collect(Collectors.joining());
    ToolResult part = call(ToolResult.text(whole));
    ObjectNode find =
        ((ObjectNode) part.metadata().get("readOn")).retain("handle").put("find", "LINE 499");
    StringBuilder read = new StringBuilder(part.body().get(0).text());
    for (int reads = 0; !part.metadata().isEmpty() && reads < 100; reads++) {
      part = read(part.metadata().get("readOn"));
      read.append(part.body().get(0).text());
    }

    assertThat(read).hasToString(whole);
    assertThat(read(find).text())
        .isEqualTo("[offset " + whole.indexOf("line 499") + "] line 499 😀");
  }

  @Test
  void aListIsTrimmedByWholeItemsAndKeepsItsNote() {
    ToolResult result = call(page().withNote("Total: 100"));

    assertThat(result.json().orElseThrow().path("items"))
        .isNotEmpty()
        .allMatch(item -> item.size() == 2);
    assertThat(result.note().orElseThrow())
        .startsWith("Total: 100\nTrimmed. Left out: ")
        .contains(" of 100 items", "(last)");
  }

  @Test
  void pathFieldsAndFindReadLess() {
    ObjectNode handle = ((ObjectNode) call(page()).metadata().get("readOn")).retain("handle");

    assertThat(read(handle.deepCopy().put("path", "items.id").put("offset", 98)).text())
        .isEqualTo("[98,99]");
    assertThat(read(handle.deepCopy().put("path", "last")).text()).isEqualTo("true");
    assertThat(read(handle.deepCopy().put("path", "items.7.id")).text()).isEqualTo("7");
    ObjectNode narrow = handle.deepCopy().put("path", "items").put("find", "number 42");
    narrow.putArray("fields").add("id");
    assertThat(read(narrow).text()).isEqualTo("[{\"id\":42}]");
    assertThat(read(handle.deepCopy().put("path", "absent")).verdict())
        .isEqualTo(Verdict.INVALID_ARGUMENTS);
  }

  @Test
  void aHandleIsUnknownToAnotherCallerOrToolset() {
    JsonNode next = call(page()).metadata().get("readOn");
    first.toolsets().add("other", "big");

    for (ToolView view : List.of(first.view().as(Caller.of("bob")), first.view("other"))) {
      assertThat(view.withMaxResultChars(BUDGET).call("read_result", next).text())
          .startsWith("The handle is unknown");
    }
  }

  @Test
  void whatIsKeptIsRedactedAndAViewThatTrimsDeclaresNoOutputSchema() {
    first.secrets().put("key", "sk-4f9c2b7e81d6");
    first
        .tools()
        .register(Tool.builder("typed").outputSchema(InputSchema.empty()).build(), call -> answer);

    ToolResult result =
        call(ToolResult.of(List.of("x".repeat(590), "y".repeat(590) + "sk-4f9c2b7e81d6")));

    assertThat(store.listPrivate("result", "", "", 9).get(0).value())
        .contains("[REDACTED]")
        .doesNotContain("sk-4f");
    assertThat(result.metadata()).isNotEmpty();
    assertThat(first.view().withMaxResultChars(BUDGET).get("typed").orElseThrow().outputSchema())
        .isEmpty();
  }

  private static ToolResult page() {
    ObjectNode page = JsonNodeFactory.instance.objectNode();
    IntStream.range(0, 100)
        .forEach(i -> page.withArray("items").addObject().put("id", i).put("title", "Number " + i));
    return ToolResult.of(page.put("last", true));
  }

  @Test
  void aPathAloneIsOnePartAndAnOffsetSplitsNoCharacter() {
    ObjectNode handle = ((ObjectNode) call(page()).metadata().get("readOn")).retain("handle");
    assertThat(read(handle.put("path", "/items/7/id")).text()).isEqualTo("7");

    handle = ((ObjectNode) call(ToolResult.text("😀".repeat(900))).metadata().get("readOn"));
    assertThat(read(handle.put("offset", 1797)).text()).isEqualTo("😀😀");
  }
}
