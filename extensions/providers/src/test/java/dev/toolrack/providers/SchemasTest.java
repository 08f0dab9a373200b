package dev.toolrack.providers;

import static dev.toolrack.providers.Replies.json;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.toolrack.InputSchema;
import dev.toolrack.Tool;
import dev.toolrack.ToolResult;
import dev.toolrack.Toolrack;
import dev.toolrack.Verdict;
import dev.toolrack.json.Json;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** What each schema becomes, and what reaches the tool. Repair is off, so it can hide no fault. */
class SchemasTest {
  @AutoClose final Toolrack rack = Toolrack.builder().repair(false).build();
  private final ProviderTools plain = ProviderTools.of(rack.view(), Provider.OPENAI_CHAT);
  private final ProviderTools strict = plain.strict();
  private final ProviderTools anthropic =
      ProviderTools.of(rack.view(), Provider.ANTHROPIC).strict();

  private void register(String name, String rest) {
    InputSchema schema = InputSchema.fromJson(json("{'type':'object'," + rest + "}"));
    rack.tools()
        .register(
            Tool.builder(name).inputSchema(schema).build(),
            call -> ToolResult.of(call.arguments()));
  }

  private JsonNode offered(ProviderTools tools) {
    return Rules.schemaOf(
        Rules.check(
                tools == anthropic ? Provider.ANTHROPIC : Provider.OPENAI_CHAT, tools.definitions())
            .get(0));
  }

  private static void assertArrives(ProviderTools tools, String sent, String expected) {
    assertThat(tools.call("t", json(sent).toString()).text()).isEqualTo(json(expected).toString());
  }

  @Test
  void anOrdinarySchemaGoesOutAsItsAuthorWroteIt() {
    register(
        "t",
        "'properties':{'b':{'type':'string','x-unit':'m'},'a':{'minimum':0.10}},'required':['b']");
    assertThat(offered(plain)).hasToString(rack.view().list().get(0).inputSchema().toJson());
  }

  @Test
  void alternativesAtTheRootBecomeOptionalParametersAndAreStillEnforced() {
    register(
        "t",
        "'allOf':[{'properties':{'n':{'type':'integer'}},'required':['n']}],'oneOf':[{'$ref':'#/$defs/cat'},{'properties':{'kind':{'const':'dog'}},'required':['kind']}],"
            + "'$defs':{'cat':{'properties':{'kind':{'const':'cat'},'lives':{'type':'integer'}},'required':['kind','lives']}}");
    JsonNode schema = offered(plain);
    assertThat(schema.path("properties"))
        .isEqualTo(
            json(
                "{'n':{'type':'integer'},'kind':{'anyOf':[{'const':'cat'},{'const':'dog'}]},'lives':{'type':'integer'}}"));
    assertThat(schema.path("required")).isEqualTo(json("['n']"));
    assertThat(schema.path("description").asText()).contains("\"required\":[\"kind\",\"lives\"]");
    assertArrives(strict, "{'n':1,'kind':'dog','lives':null}", "{'n':1,'kind':'dog'}");
    assertThat(plain.call("t", "{\"n\":1,\"kind\":\"cat\"}").verdict())
        .isEqualTo(Verdict.INVALID_ARGUMENTS);
  }

  @ParameterizedTest
  @EnumSource(Provider.class)
  void aNameThatApisRefuseIsMappedBothWays(Provider provider) {
    register(
        "t",
        "'properties':{'page[no]':{'type':'integer'},'page_no':{'type':'integer'},'$top':{'type':'number'}},'required':['page[no]']");
    ProviderTools tools = ProviderTools.of(rack.view(), provider);
    JsonNode schema = Rules.schemaOf(Rules.check(provider, tools.definitions()).get(0));
    assertThat(schema.path("properties").fieldNames())
        .toIterable()
        .containsExactly("page_no_2", "page_no", "top");
    assertThat(schema.path("required")).isEqualTo(json("['page_no_2']"));
    assertThat(
            tools
                .run(
                    Replies.calling(
                        provider,
                        "t",
                        "{\"page_no_2\":1,\"page_no\":2,\"top\":0.10000000000000000001}"))
                .results()
                .get(0)
                .text())
        .isEqualTo("{\"page[no]\":1,\"page_no\":2,\"$top\":0.10000000000000000001}");
  }

  @Test
  void aPatternThatApisCannotCompileMovesIntoTheDescription() {
    register(
        "t",
        "'properties':{'v':{'type':'string','pattern':'^\\\\p{L}+$'},'w':{'type':'string','pattern':'^(?!x)'}}");
    assertThat(offered(plain).at("/properties/v").fieldNames())
        .toIterable()
        .containsExactly("type", "description");
    assertThat(offered(anthropic).at("/properties/w"))
        .isEqualTo(
            json(
                "{'type':'string','description':'Schema also says: {\\'pattern\\':\\'^(?!x)\\'}'}"));
    assertThat(plain.call("t", "{\"v\":\"1\"}").verdict()).isEqualTo(Verdict.INVALID_ARGUMENTS);
  }

  @Test
  void strictModeMovesWhatItLacksIntoDescriptionsAndTheCallStillEnforcesIt() {
    register(
        "t",
        "'properties':{'q':{'type':'string','description':'Words','minLength':3},'n':{'type':'integer','maximum':50,'default':10}},'required':['q']");
    String q =
        "'q':{'type':'string','description':'Words\\nSchema also says: {\\'minLength\\':3}'}";
    assertThat(offered(strict))
        .isEqualTo(
            json(
                "{'type':'object','properties':{"
                    + q
                    + ",'n':{'anyOf':[{'type':'integer','maximum':50},{'type':'null'}],'description':'Schema also says: {\\'default\\':10}'}},'required':['q','n'],'additionalProperties':false}"));
    assertThat(offered(anthropic).at("/properties/n/description").asText())
        .contains("\"maximum\":50", "\"default\":10");
    assertThat(offered(anthropic).path("required")).isEqualTo(json("['q']"));
    assertArrives(strict, "{'q':'tea','n':null}", "{'q':'tea','n':10}");
    assertThat(strict.call("t", "{\"q\":\"t\",\"n\":null}").text()).contains("q: must");
    assertThat(anthropic.call("t", "{\"q\":\"tea\",\"n\":51}").text()).contains("n: must");
  }

  @Test
  void onlyANullThatStandsForAbsenceIsDroppedAtAnyDepth() {
    register(
        "t",
        "'properties':{'pets':{'type':'array','items':{'oneOf':["
            + "{'properties':{'kind':{'const':'cat'},'age':{'type':'integer'}},'required':['kind']},"
            + "{'properties':{'kind':{'const':'dog'},'age':{'type':['integer','null']}},'required':['kind','age']}]}}}");
    assertThat(strict.notStrict()).isEmpty();
    assertArrives(
        strict,
        "{'pets':[{'kind':'cat','age':null},{'kind':'dog','age':null}]}",
        "{'pets':[{'kind':'cat'},{'kind':'dog','age':null}]}");
  }

  @Test
  void strictModeStatesWhatAllPartsAllow() {
    register(
        "t",
        "'properties':{'n':{'allOf':[{'type':'number','minimum':1},{'type':'integer','minimum':3}]},'e':{'allOf':[{'enum':[1,2]},{'enum':[1.0]}]}},'required':['n','e']");
    assertThat(offered(strict).path("properties"))
        .isEqualTo(json("{'n':{'type':'integer','minimum':3},'e':{'type':'integer','enum':[1]}}"));
  }

  @Test
  void recursionIsStrictForOpenAiOnly() {
    register(
        "t",
        "'properties':{'name':{'type':'string'},'next':{'$ref':'#','description':'The next'}}");
    assertThat(offered(strict).at("/properties/next"))
        .isEqualTo(
            json(
                "{'anyOf':[{'$ref':'#/$defs/arguments'},{'type':'null'}],'description':'The next'}"));
    assertArrives(
        strict,
        "{'name':null,'next':{'name':'b','next':{'name':null,'next':null}}}",
        "{'next':{'name':'b','next':{}}}");
    assertThat(anthropic.notStrict()).containsExactly(Map.entry("t", "\"next\" is recursive"));
    assertThat(offered(anthropic).has("$defs")).isTrue();
  }

  @Test
  void aRecordWithOptionalComponentsIsStrict() {
    record Search(String query, Optional<Integer> limit) {}
    rack.tools().register(Tool.builder("t").build(), Search.class, Search::toString);
    assertThat(strict.notStrict()).isEmpty();
    assertThat(strict.call("t", "{\"query\":\"a\",\"limit\":null}").text())
        .isEqualTo("Search[query=a, limit=Optional.empty]");
  }

  @Test
  void readOnlyNamesThatAToolOnlyToleratesDoNotCostStrictMode() {
    register(
        "t",
        "'properties':{},'additionalProperties':false,'patternProperties':{'^id$':{'readOnly':true}}");
    register("u", "'properties':{},'additionalProperties':false,'patternProperties':{'^id$':{}}");
    assertThat(strict.notStrict()).containsOnlyKeys("u");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "{} | takes any value",
        "{'type':'object'} | takes names that it does not list",
        "{'type':'object','properties':{'a':{'type':'string'}},'additionalProperties':{'type':'string'}} | takes names that it does not list",
        "{'type':'array','prefixItems':[{'type':'string'}]} | is a tuple",
        "{'enum':[[1]]} | has objects or arrays in an enum",
        "{'type':['string','null']} | is optional and takes null, which strict mode cannot tell apart"
      })
  void aToolThatCannotBeStrictGoesOutAsItIsAndIsReported(String parameter, String reason) {
    register("t", "'properties':{'v':" + parameter + "}");
    register("u", "'properties':{}");
    assertThat(strict.notStrict()).containsExactly(Map.entry("t", "\"v\" " + reason));
    assertThat(strict.definitions().get(0)).isEqualTo(plain.definitions().get(0));
    assertThat(Json.parse(strict.definitions().get(1)).at("/function/strict").asBoolean()).isTrue();
  }

  @Test
  void openAisLimitsOnOneSchemaCostOnlyItsStrictness() {
    String level = "'properties':{'a':{'type':'object',";
    register("ten", level.repeat(9) + "'properties':{'a':{'type':'string'}}" + "}}".repeat(9));
    register("deep", level.repeat(10) + "'properties':{'a':{'type':'string'}}" + "}}".repeat(10));
    register(
        "choices",
        "'properties':{'a':{'enum':" + IntStream.rangeClosed(0, 1_000).boxed().toList() + "}}");
    register("wide", "'properties':{" + repeated(5_001, "'p%d':{'type':'string'}") + "}");
    register(
        "doubling",
        "'properties':{'a':{'$ref':'#/$defs/d0'}},'$defs':{"
            + IntStream.range(0, 40)
                .mapToObj(
                    i ->
                        "'d%d':{'anyOf':[{'$ref':'#/$defs/d%d'},{'$ref':'#/$defs/d%<d'}]}"
                            .formatted(i, i + 1))
                .collect(Collectors.joining(","))
            + ",'d40':{'type':'string'}}");
    assertThat(strict.notStrict()).containsOnlyKeys("deep", "choices", "wide", "doubling");
    assertThat(Rules.check(Provider.OPENAI_CHAT, strict.definitions())).hasSize(5);
  }

  @Test
  void anthropicsLimitsAreOnAllToolsTogether() {
    register("a", "'properties':{" + repeated(20, "'p%d':{'type':'string'}") + "}");
    register("b", "'properties':{" + repeated(5, "'p%d':{'type':'string'}") + "}");
    register(
        "c",
        "'properties':{"
            + repeated(17, "'p%d':{'type':['string','null']}")
            + "},'required':["
            + repeated(17, "'p%d'")
            + "]");
    IntStream.range(10, 30).forEach(i -> register("t" + i, "'properties':{}"));
    assertThat(anthropic.notStrict())
        .containsExactly(
            Map.entry("b", "a request's strict tools may have only 24 optional properties in all"),
            Map.entry("c", "a request's strict tools may have only 16 unions in all"),
            Map.entry("t29", "a request may have only 20 strict tools"));
    assertThat(Rules.check(Provider.ANTHROPIC, anthropic.definitions())).hasSize(23);
  }

  private static String repeated(int count, String template) {
    return IntStream.range(0, count).mapToObj(template::formatted).collect(Collectors.joining(","));
  }
}
