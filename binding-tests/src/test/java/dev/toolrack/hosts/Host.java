package dev.toolrack.hosts;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.toolrack.Binder;
import dev.toolrack.ToolResult;
import dev.toolrack.Toolrack;
import dev.toolrack.json.Json;

/**
 * The mapper of an application, in either Jackson: snake case, Kotlin, and a mix-in that hides a
 * PIN.
 */
enum Host {
  JACKSON_2,
  JACKSON_3;

  record Account(String holderName, String pin) {}

  @JsonIgnoreProperties("pin")
  interface WithoutPin {}

  Toolrack rack() {
    Binder.Builder binder = Binder.builder();
    if (this == JACKSON_2) {
      binder.jackson2(
          JsonMapper.builder()
              .findAndAddModules()
              .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
              .disable(
                  com.fasterxml.jackson.databind.SerializationFeature.WRITE_DATES_AS_TIMESTAMPS)
              .addMixIn(Account.class, WithoutPin.class)
              .build());
    } else {
      binder.jackson3(
          tools.jackson.databind.json.JsonMapper.builder()
              .findAndAddModules()
              .propertyNamingStrategy(tools.jackson.databind.PropertyNamingStrategies.SNAKE_CASE)
              .addMixIn(Account.class, WithoutPin.class)
              .build());
    }
    return Toolrack.builder().binder(binder.build()).build();
  }

  static ToolResult call(Toolrack rack, String tool, String singleQuoted) {
    return rack.view().call(tool, singleQuoted.replace('\'', '"'));
  }

  static JsonNode schemaOf(Toolrack rack, String tool) {
    return Json.parse(rack.tools().get(tool).orElseThrow().inputSchema().toJson());
  }

  static JsonNode json(String singleQuoted) {
    return Json.parse(singleQuoted.replace('\'', '"'));
  }
}
