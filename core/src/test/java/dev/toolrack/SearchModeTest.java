package dev.toolrack;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SearchModeTest {
  private static final String SCHEMA =
      """
      {"type": "object", "required": ["id"], "properties": {"id": {"type": "integer", "description": "Its number."},
        "region": {"type": "string"}, "state": {"enum": ["open", "closed"]}, "tags": {"type": "array", "items": {"type": "string"}}}}""";

  private final List<String> intercepted = new ArrayList<>();

  @AutoClose
  private final Toolrack rack =
      Toolrack.builder()
          .interceptor(
              (call, next) -> {
                intercepted.add(call.tool().name());
                return next.handle(call);
              })
          .build();

  private final ToolView view = rack.view("support");

  @BeforeEach
  void fill() {
    register("get_order", SideEffect.READ_ONLY);
    register("refund_order", SideEffect.DESTRUCTIVE);
    register("ping", SideEffect.NONE);
    register("secret_order", SideEffect.READ_ONLY);
    rack.toolsets().add("support", "refund_order", "ping");
    rack.toolsets()
        .add(
            "support",
            "get_order",
            ToolOverride.builder().name("find_order").fixedArgument("region", "eu").build());
    rack.toolsets().configure("support", set -> set.mode(Mode.SEARCH).pin("ping"));
  }

  private void register(String name, SideEffect effect) {
    rack.tools()
        .register(
            Tool.builder(name)
                .description("Does it to one. Then more.")
                .inputSchema(InputSchema.fromJson(SCHEMA))
                .sideEffect(effect)
                .build(),
            call -> ToolResult.of(call.arguments()));
  }

  @Test
  void eachModeListsItsOwnTools() {
    assertThat(view.list())
        .extracting(ToolDescriptor::name)
        .containsExactly(
            "call_read_tool",
            "call_write_tool",
            "describe_tool",
            "ping",
            "read_result",
            "search_tools");
    assertThat(view.withMode(Mode.CODE).list())
        .extracting(ToolDescriptor::name)
        .containsExactly("describe_tool", "ping", "read_result", "run_code", "search_tools");
    assertThat(view.withMode(Mode.LIST).list())
        .extracting(ToolDescriptor::name)
        .containsExactly("find_order", "ping", "refund_order");
    assertThat(view.withMode(Mode.LIST).withMaxResultChars(1000).get("read_result")).isPresent();
    assertThat(rack.view("absent").withMode(Mode.SEARCH).list()).isEmpty();
  }

  @Test
  void aSearchGivesEnoughToMakeTheCall() {
    assertThat(view.call("search_tools", Map.of("query", "find an order", "limit", "1")).text())
        .isEqualTo(
            """
            {"tools":[{"name":"find_order","description":"Does it to one.","writes":false,\
            "parameters":"{id: number; state?: \\"open\\" | \\"closed\\"; tags?: string[]}"}]}""");
    assertThat(
            view.call("search_tools", Map.of("query", "weather"))
                .json()
                .orElseThrow()
                .path("tools"))
        .isEmpty();
  }

  @Test
  void aDescriptionIsASchemaOrInCodeModeTypeScript() {
    Map<String, String> name = Map.of("name", "find_order");

    assertThat(
            view.call("describe_tool", name)
                .json()
                .orElseThrow()
                .at("/inputSchema/properties")
                .fieldNames())
        .toIterable()
        .containsExactly("id", "state", "tags");
    assertThat(view.withMode(Mode.CODE).call("describe_tool", name).text())
        .contains("tools.find_order(args: {\n/** Its number. */\nid: number;\n")
        .doesNotContain("region");
  }

  @Test
  void theRealToolIsWhatInterceptorsAndTheLogSee() {
    ToolResult result =
        view.call(
            "call_read_tool",
            Map.of(
                "name",
                "find_order",
                "arguments",
                Map.of("id", 7, "region", "us"),
                "fields",
                List.of("region")));

    assertThat(result.text()).isEqualTo("{\"region\":\"eu\"}");
    assertThat(intercepted).containsExactly("get_order");
    assertThat(rack.executions().list())
        .extracting(Execution::tool, Execution::id)
        .containsExactly(tuple("get_order", result.executionId()));
  }

  @Test
  void aWriteRunsOnlyThroughTheToolForWrites() {
    Map<String, Object> refund = Map.of("name", "refund_order", "arguments", "{\"id\": 7}");

    assertThat(view.call("call_read_tool", refund).verdict()).isEqualTo(Verdict.DENIED);
    assertThat(view.call("refund_order", "{\"id\": 7}"))
        .hasToString("UNKNOWN_TOOL: Call refund_order through call_write_tool.");
    assertThat(intercepted).isEmpty();
    assertThat(view.call("call_write_tool", refund).verdict()).isEqualTo(Verdict.OK);
    assertThat(view.call("ping", "{\"id\": 7}").verdict()).isEqualTo(Verdict.OK);
  }

  @ParameterizedTest
  @ValueSource(strings = {"describe_tool", "call_read_tool", "call_write_tool"})
  void aToolOutsideTheViewIsLikeOneThatDoesNotExist(String meta) {
    ToolResult hidden = view.call(meta, Map.of("name", "secret_order"));
    rack.tools().remove("secret_order");

    assertThat(hidden.isError()).isTrue();
    assertThat(view.call(meta, Map.of("name", "secret_order"))).hasToString(hidden.toString());
    assertThat(view.call(meta, Map.of("name", "get_order")).isError()).isTrue();
  }

  @Test
  void aListenerHearsOfAChangeOfModeButNotOfAToolThatIsNotListed() {
    AtomicInteger changes = new AtomicInteger();
    view.onChange(changes::incrementAndGet);

    rack.tools().disable("refund_order");
    assertThat(changes).hasValue(0);
    rack.toolsets().configure("support", set -> set.mode(Mode.CODE));
    assertThat(changes).hasValue(1);
  }

  @Test
  void settingsAreCheckedAndHaveOneJsonForm() {
    Toolset set =
        rack.toolsets().get("support").orElseThrow().toBuilder().maxResultChars(5000).build();

    assertThat(Toolset.fromJson("support", set.toJson())).isEqualTo(set);
    assertThatThrownBy(() -> rack.toolsets().configure("support", edit -> edit.pin("secret_order")))
        .hasMessageContaining("not a member");
    assertThatThrownBy(() -> set.toBuilder().maxResultChars(10))
        .isInstanceOf(DefinitionException.class);
    assertThat(view.withMode(Mode.CODE).call("run_code", Map.of("code", "1")).text())
        .contains("no target that runs code");
  }
}
