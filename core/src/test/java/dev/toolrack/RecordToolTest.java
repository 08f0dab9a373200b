package dev.toolrack;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.annotation.JsonValue;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.annotation.JsonNaming;
import dev.toolrack.json.Json;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RecordToolTest {
  enum Unit {
    @JsonProperty("celsius")
    CELSIUS,
    @JsonProperty("kelvin")
    KELVIN
  }

  record Query(
      @JsonPropertyDescription("City name") String city,
      @JsonProperty(value = "days_ahead", defaultValue = "3") int days,
      @JsonProperty(defaultValue = "celsius") Unit unit,
      Optional<LocalDate> from,
      @Nullable List<String> fields) {}

  record Folder(String name, List<Folder> children) {}

  record Mixed(byte[] data, Map<String, Integer> counts, JsonNode any, BigDecimal price, UUID id) {}

  private final Toolrack rack = Toolrack.builder().build();

  @AfterEach
  void close() {
    rack.close();
  }

  @Test
  void aRecordGivesItsSchema() {
    assertThat(Json.parse(InputSchema.of(Query.class).toJson()))
        .isEqualTo(
            Json.parse(
                """
                {"type":"object","properties":{
                  "city":{"type":"string","description":"City name"},
                  "days_ahead":{"type":"integer","default":3},
                  "unit":{"type":"string","enum":["celsius","kelvin"],"default":"celsius"},
                  "from":{"type":["string","null"],"format":"date"},
                  "fields":{"type":["array","null"],"items":{"type":"string"}}},
                 "required":["city"],"additionalProperties":false}
                """));
    assertThat(InputSchema.of(Query.class).parameters())
        .containsExactly("city", "days_ahead", "unit", "from", "fields");
  }

  @Test
  void theFunctionGetsTheRecordWithDefaults() {
    rack.tools().register(Tool.builder("weather").build(), Query.class, Query::toString);

    assertThat(rack.view().call("weather", "{\"city\":\"Oslo\",\"fields\":null}").text())
        .isEqualTo("Query[city=Oslo, days=3, unit=CELSIUS, from=Optional.empty, fields=null]");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          "from":"2030-02-31"     | from: must be a date such as 2030-01-31
          "days_ahead":9999999999 | days_ahead: must be at least -2147483648 and at most 2147483647
          "units":"kelvin"        | units: is not a known property. Did you mean unit?
          """)
  void whatDoesNotFitTheRecordIsTheModelsToFix(String member, String message) {
    rack.tools().register(Tool.builder("weather").build(), Query.class, Query::city);

    ToolResult result = rack.view().call("weather", "{\"city\":\"Oslo\"," + member + "}");

    assertThat(result.verdict()).isEqualTo(Verdict.INVALID_ARGUMENTS);
    assertThat(result.text()).contains(message);
  }

  enum Colour {
    RED,
    @JsonProperty("dark-blue")
    BLUE
  }

  record Small(
      Optional<Colour> colour,
      @Nullable Byte level,
      @Nullable Float ratio,
      double @Nullable [] all) {}

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '^',
      textBlock =
          """
      {"colour":"dark-blue","level":5} | Small[colour=Optional[BLUE], level=5, ratio=null, all=null]
      {"colour":"BLUE"}                | colour: must be one of "RED", "dark-blue"
      {"level":200}                    | at most 127
      {"ratio":1e60}                   | ratio: is too large a number
      {"all":[1e400]}                  | all[0]: is too large a number
      """)
  void theSchemaOffersWhatTheRecordCanHold(String arguments, String expected) {
    rack.tools().register(Tool.builder("small").build(), Small.class, Small::toString);
    assertThat(rack.view().call("small", arguments).text()).contains(expected);
  }

  @JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "kind")
  @JsonSubTypes({
    @JsonSubTypes.Type(value = Leaf.class, name = "leaf"),
    @JsonSubTypes.Type(value = Pair.class, name = "pair")
  })
  sealed interface Tree {}

  record Leaf(int value) implements Tree {}

  record Pair(Tree left, Tree right) implements Tree {}

  record Sku(@JsonValue String code) {}

  record Page<T>(List<T> items) {}

  record Size(int width) {}

  static final class Bean {
    public String name;
    public @Nullable String note;
  }

  @JsonNaming(PropertyNamingStrategies.SnakeCaseStrategy.class)
  record Rich(
      Tree someTree,
      Page<Sku> skus,
      Map<Unit, LocalTime> times,
      Bean bean,
      @JsonUnwrapped(prefix = "box_") Size box,
      @JsonIgnore String hidden) {}

  @Test
  void theSchemaFollowsJacksonsAnnotationsAndGenerics() {
    rack.tools().register(Tool.builder("echo").build(), Rich.class, rich -> rich);
    String json =
        ("{'some_tree':{'kind':'pair','left':{'kind':'leaf','value':1},'right':{'kind':'leaf','value':2}},"
                + "'skus':{'items':['A-1']},'times':{'kelvin':'09:30:00'},'bean':{'name':'n','note':null},'box_width':3}")
            .replace('\'', '"');
    assertThat(Json.parse(rack.view().call("echo", json).text())).isEqualTo(Json.parse(json));

    InputSchema schema = InputSchema.of(Rich.class);
    assertThat(schema.parameters())
        .containsExactly("some_tree", "skus", "times", "bean", "box_width");
    assertThat(
            schema.validate(
                json.replace("2}", "{}}")
                    .replace("\"A-1\"", "1")
                    .replace("kelvin", "k")
                    .replace("\"name\":\"n\",", "")))
        .map(violation -> violation.path().split("\\W")[0])
        .containsOnly("some_tree", "skus", "times", "bean");
  }

  record Unlucky(int count) {
    Unlucky {
      if (count == 13) {
        throw new ToolException(Verdict.INVALID_ARGUMENTS, "Not 13.");
      }
      if (count < 0) {
        throw new IllegalArgumentException("negative");
      }
    }
  }

  @Test
  void onlyAToolExceptionOfAConstructorReachesTheModel() {
    rack.tools().register(Tool.builder("unlucky").build(), Unlucky.class, Unlucky::count);

    assertThat(rack.view().call("unlucky", "{\"count\":13}"))
        .hasToString("INVALID_ARGUMENTS: Not 13.");
    assertThat(rack.view().call("unlucky", "{\"count\":-7}").text())
        .contains("does not accept")
        .doesNotContain("negative");
  }

  interface Unknown {}

  record Vague(Unknown value) {}

  @Test
  void aTypeWhoseJsonCannotBeToldIsRefused() {
    assertThatThrownBy(() -> InputSchema.of(Vague.class))
        .isInstanceOf(DefinitionException.class)
        .hasMessageStartingWith(
            "the schema of Vague cannot be derived: Unknown is abstract. Give it @JsonTypeInfo");
  }

  @Test
  void jacksonWritesASchemaAsItsJson() throws Exception {
    assertThat(new ObjectMapper().writeValueAsString(Map.of("schema", InputSchema.empty())))
        .isEqualTo("{\"schema\":{\"type\":\"object\",\"properties\":{}}}");
  }

  @Test
  void aRecursiveRecordGoesInAndComesOut() {
    rack.tools().register(Tool.builder("echo").build(), Folder.class, folder -> folder);
    String tree = "{\"name\":\"a\",\"children\":[{\"name\":\"b\",\"children\":[]}]}";

    assertThat(rack.view().call("echo", tree).text()).isEqualTo(tree);
    assertThat(rack.view().call("echo", "{\"name\":\"a\",\"children\":[{\"name\":\"b\"}]}").text())
        .contains("children[0].children: is required");
  }

  @Test
  void bytesMapsTreesAndDecimalsSurviveTheRoundTrip() {
    rack.tools().register(Tool.builder("echo").build(), Mixed.class, mixed -> mixed);
    String json =
        "{\"data\":\"AP8=\",\"counts\":{\"a\":1},\"any\":[1.10,{}],"
            + "\"price\":0.1234567890123456789012,\"id\":\"00000000-0000-0000-0000-000000000001\"}";

    assertThat(rack.view().call("echo", json).text()).isEqualTo(json);
    assertThat(rack.view().call("echo", json.replace("{\"a\":1}", "{\"a\":[]}")).text())
        .contains("counts.a: must be an integer");
  }

  @Test
  void aSchemaThatTheToolHasIsKept() {
    InputSchema own =
        InputSchema.builder().required("city", Parameter.string().maxLength(3)).build();
    rack.tools().register(Tool.builder("weather").build(), Query.class, Query::city);
    rack.tools()
        .replace(Tool.builder("weather").inputSchema(own).build(), Query.class, Query::city);

    assertThat(rack.view().get("weather").orElseThrow().inputSchema()).isEqualTo(own);
    assertThat(rack.view().call("weather", "{\"city\":\"Rio\"}").text()).isEqualTo("Rio");
  }
}
