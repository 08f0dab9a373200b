package dev.toolrack.mcp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.toolrack.Content;
import dev.toolrack.DefinitionException;
import dev.toolrack.Tool;
import dev.toolrack.ToolHandler;
import dev.toolrack.ToolResult;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What real clients need of a listing and a result. */
class ClientsTest {
  private final StdioRig rig = new StdioRig();

  ClientsTest() throws IOException {}

  @AfterEach
  void close() throws Exception {
    rig.close();
  }

  private void add(String definition, ToolHandler handler) {
    rig.rack.tools().register(Tool.fromJson(StdioRig.json(definition)), handler);
  }

  private JsonNode first() throws IOException {
    return rig.ask(StdioRig.request(1, "tools/list", "")).at("/result/tools/0");
  }

  private JsonNode call(String name, String arguments) throws IOException {
    return rig.ask(
            StdioRig.request(2, "tools/call", "'name':'" + name + "','arguments':" + arguments))
        .path("result");
  }

  @Test
  void theListHasThePortableSchemaAndACallIsMappedBackAndJudgedByTheRealOne() throws IOException {
    add(
        """
        {'name':'a','inputSchema':{'type':'object','anyOf':[{'required':['$filter']},{'required':['ids']}],
         'properties':{'$filter':{'type':'string'},'ids':{'type':'array'},'k':{'enum':[1,1]}}}}
        """,
        call -> ToolResult.of(call.arguments()));
    rig.initialize("2025-11-25");

    JsonNode schema = first().path("inputSchema");

    assertThat(schema.has("anyOf")).isFalse();
    assertThat(schema.path("properties").fieldNames())
        .toIterable()
        .containsExactly("filter", "ids", "k");
    assertThat(schema.at("/properties/ids/items").isObject()).isTrue();
    assertThat(schema.at("/properties/k/enum")).hasSize(1);
    assertThat(call("a", "{'filter':'x'}").path("structuredContent"))
        .isEqualTo(StdioRig.json("{'$filter':'x'}"));
    assertThat(call("a", "{}").path("isError").asBoolean()).isTrue();
  }

  @Test
  void anOutputSchemaIsOneThatADraft7ValidatorReadsAlike() throws IOException {
    add(
        """
        {'name':'a','outputSchema':{'$id':'urn:same','type':'object','properties':{'any':true,
         'at':{'type':'array','prefixItems':[{'type':'number'}],'items':false}}}}
        """,
        call -> ToolResult.of(Map.of()));
    rig.initialize("2025-11-25");

    assertThat(first().path("outputSchema"))
        .isEqualTo(
            StdioRig.json(
                "{'type':'object','properties':{'any':{},'at':{'type':'array','prefixItems':[{'type':'number'}],'items':{}}}}"));
  }

  @Test
  void theFirstRevisionIsAgreedAndGetsNoAudio() throws IOException {
    add(
        "{'name':'a'}",
        call -> ToolResult.parts(List.of(Content.bytes(new byte[] {1}, "audio/wav"))));

    assertThat(rig.initialize("2024-11-05").path("protocolVersion").asText())
        .isEqualTo("2024-11-05");
    assertThat(call("a", "{}").at("/content/0/type").asText()).isEqualTo("resource");
    assertThat(call("echo", "{}").has("structuredContent")).isFalse();
  }

  @Test
  void structuredContentHidesNoOtherPartUnlessASchemaPromisesIt() throws IOException {
    ToolHandler noted =
        call -> ToolResult.parts(List.of(Content.json("{}"), Content.text("More results")));
    add("{'name':'a'}", noted);
    add("{'name':'b','outputSchema':{'type':'object'}}", noted);
    rig.initialize("2025-11-25");

    assertThat(call("a", "{}").has("structuredContent")).isFalse();
    assertThat(call("b", "{}").has("structuredContent")).isTrue();
    assertThat(call("echo", "{}").has("structuredContent")).isTrue();
  }

  @ParameterizedTest
  @CsvSource({"2025-06-18,/title,true", "2025-03-26,/annotations/title,false"})
  void titleAndMetaGoWhereTheRevisionHasThem(String revision, String place, boolean meta)
      throws IOException {
    add("{'name':'a','title':'An A','meta':{'shop/ui':{'x':1}}}", call -> ToolResult.text(""));
    rig.initialize(revision);

    assertThat(first().at(place).asText()).isEqualTo("An A");
    assertThat(first().at("/_meta/shop~1ui/x").asInt() == 1).isEqualTo(meta);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '^',
      textBlock =
          """
      'a':{'type':'string','x-mcp-header':'Two words'}                    | a header's name
      'a':{'type':'number','x-mcp-header':'A'}                            | string, integer or boolean
      'a':{'items':{'type':'string','x-mcp-header':'A'}}                  | through properties alone
      'a':{'type':'string','x-mcp-header':'A'},'b':{'type':'string','x-mcp-header':'a'} | another property has
      """)
  void aHeaderMarkThatAClientWouldRefuseIsRefusedAtRegistration(String properties, String why) {
    assertThatThrownBy(
            () ->
                add(
                    "{'name':'a','inputSchema':{'type':'object','properties':{"
                        + properties
                        + "}}}",
                    call -> ToolResult.text("")))
        .isInstanceOf(DefinitionException.class)
        .hasMessageContaining(why);
  }
}
