package dev.toolrack.rackfile;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.toolrack.DefinitionException;
import dev.toolrack.Store;
import dev.toolrack.Target;
import dev.toolrack.Tool;
import dev.toolrack.Toolrack;
import dev.toolrack.http.HttpTarget;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;

/** A folder with a rack file, and a rack to apply it to. */
abstract class Checkout {
  static final String SPEC =
      """
      openapi: 3.0.3
      info: {title: Shop, version: "1"}
      servers: [{url: "https://shop.example"}]
      components:
        securitySchemes:
          key: {type: apiKey, in: header, name: X-Key}
      security: [{key: []}]
      paths:
        /orders:
          get:
            operationId: listOrders
            summary: Lists orders
            parameters:
              - {name: region, in: query, schema: {type: string}}
            responses: {"200": {description: ok}}
          delete:
            operationId: wipe
            summary: Deletes all
            responses: {"200": {description: ok}}
      """;

  @TempDir Path folder;
  final Store store = Store.inMemory();
  final Map<String, String> environment = new HashMap<>();
  Toolrack rack = open();

  @AfterEach
  void closeRack() {
    rack.close();
  }

  Toolrack open(Target... more) {
    Toolrack.Builder builder = Toolrack.builder().store(store).target(HttpTarget.create());
    List.of(more).forEach(builder::target);
    return builder.build();
  }

  /** Returns one line of {@code tools}. No test calls these tools. */
  static String tool(String name) {
    return "  - {name: %s, type: http, configuration: {http: {method: GET, url: 'https://shop.example/%s'}}}\n"
        .formatted(name, name);
  }

  static Tool definition(String name, String description) {
    return Tool.builder(name)
        .description(description)
        .target("http", "{\"method\": \"GET\", \"url\": \"https://shop.example/" + name + "\"}")
        .build();
  }

  Path write(String name, String text) {
    try {
      Path file = folder.resolve(name);
      Files.createDirectories(file.getParent());
      return Files.writeString(file, text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  RackFile file(String text) {
    return RackFile.at(write("rack.yaml", text)).environment(environment::get);
  }

  List<String> apply(String text) {
    return lines(file(text).apply(rack));
  }

  static List<String> lines(RackChanges changes) {
    return changes.changes().stream().map(Object::toString).toList();
  }

  long revision() {
    return store.read(0).revision();
  }

  List<String> toolNames() {
    return rack.tools().list().stream().map(Tool::name).toList();
  }

  /** Returns why the file is refused, having seen that a plan agrees and that nothing changed. */
  String refusal(RackFile file) {
    long before = revision();
    List<Tool> tools = rack.tools().list();
    Throwable refusal = catchThrowable(() -> file.apply(rack));
    assertThat(refusal).isInstanceOf(DefinitionException.class);
    assertThatThrownBy(() -> file.plan(rack)).hasMessage(refusal.getMessage());
    assertThat(revision()).isEqualTo(before);
    assertThat(rack.tools().list()).isEqualTo(tools);
    return refusal.getMessage().replace(folder + File.separator, "");
  }

  String refusal(String text) {
    return refusal(file(text));
  }
}
