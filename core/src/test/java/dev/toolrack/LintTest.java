package dev.toolrack;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LintTest {
  private static final String GOOD = "Returns the forecast for a city, day by day.";

  @Test
  void aMisspeltKeywordOrRequiredNameIsReported() {
    String days =
        "'days':{'type':'integer','description':'Days to look ahead','maximun':9,'x-unit':'d'}";
    assertThat(lint(GOOD, "'properties':{" + days + "},'requird':[],'required':['day']"))
        .map(
            finding ->
                finding.rule()
                    + " "
                    + finding.field()
                    + finding.advice().replaceAll(".*\\. ", ": "))
        .containsExactly(
            "unknown-keyword inputSchema: Did you mean required?",
            "required-but-undeclared inputSchema: Add it, or correct the name.",
            "unknown-keyword inputSchema.properties.days: Did you mean maximum?");
  }

  private static List<Finding> lint(String description, String properties) {
    InputSchema schema =
        InputSchema.fromJson(("{'type':'object'," + properties + "}").replace('\'', '"'));
    try (Toolrack rack = Toolrack.builder().build()) {
      rack.tools()
          .register(
              Tool.builder("weather").description(description).inputSchema(schema).build(),
              call -> ToolResult.of(null));
      return rack.tools().lint();
    }
  }

  @ParameterizedTest
  @CsvSource({
    "'', missing-description",
    "Weather, weak-description",
    "Gets the weather., weak-description",
    "Shows forecasts, weak-description"
  })
  void aPoorToolDescriptionIsReported(String description, String rule) {
    assertThat(lint(description, "'properties':{}"))
        .extracting(Finding::tool, Finding::field, Finding::rule)
        .containsExactly(tuple("weather", "description", rule));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '^',
      textBlock =
          """
          missing-description   | {'type':'string'}
          weak-description      | {'type':'string','description':'The city'}
          weak-description      | {'type':'string','description':'Location'}
          invalid-default       | {'type':'string','description':'Name in English','default':null}
          array-without-items   | {'type':['array','null'],'description':'Names in English'}
          limit-only-in-prose   | {'type':'integer','description':'Days ahead (max 14)'}
          limit-only-in-prose   | {'type':'integer','description':'Days ahead, between 1 and 14','minimum':1}
          limit-only-in-prose   | {'type':'integer','description':'Days ahead (1-14)'}
          limit-only-in-prose   | {'type':'string','description':'A name of at least 3 letters'}
          choices-only-in-prose | {'type':'string','description':'Must be one of: metric, imperial'}
          choices-only-in-prose | {'type':'string','description':'Temperature unit: celsius or fahrenheit'}
          choices-only-in-prose | {'type':'string','description':'Either `asc` or `desc`'}
          """)
  void aPoorParameterIsReported(String rule, String schema) {
    assertThat(lint(GOOD, "'properties':{'city':" + schema + "}"))
        .extracting(Finding::field, Finding::rule)
        .containsExactly(tuple("inputSchema.properties.city", rule));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{'type':'string','description':'City name, such as Oslo or Lima'}",
        "{'type':'string','description':'A date, for example 2030-01-31'}",
        "{'type':'string','description':'Id of one of the stations, from list_stations'}",
        "{'type':'string','description':'Unit: celsius or kelvin','enum':['celsius','kelvin']}",
        "{'type':'integer','description':'Days ahead (1-14)','minimum':1,'maximum':14,'default':3}",
        "{'type':'integer','description':'Maximum number of results'}",
        "{'type':'string','description':'Language code (ISO 639-1)'}",
        "{'type':'array','description':'Up to 5 names','maxItems':5,'items':{'type':'string'}}"
      })
  void aWellWrittenParameterGetsNoFinding(String schema) {
    assertThat(lint(GOOD, "'properties':{'city':" + schema + "}")).isEmpty();
  }

  @Test
  void findingsReachThroughReferencesAndItems() {
    String schema =
        """
        'properties':{'stops':{'description':'Where to stop on the way','type':'array',
                               'items':{'$ref':'#/$defs/stop'}}},
        '$defs':{'stop':{'type':'object','required':['hours'],
                         'properties':{'hours':{'type':'integer','default':1},'then':{'$ref':'#/$defs/stop'}}}}
        """;
    assertThat(lint(GOOD, schema))
        .map(Finding::toString)
        .containsExactly(
            "tool \"weather\": inputSchema.properties.stops.items.properties.hours is required and"
                + " has a default. Take it out of required, or remove the default."
                + " [required-with-default]");
  }
}
