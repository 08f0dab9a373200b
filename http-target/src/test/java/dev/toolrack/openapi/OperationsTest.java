package dev.toolrack.openapi;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.toolrack.Connector;
import dev.toolrack.DefinitionException;
import dev.toolrack.RegistrationStatus;
import dev.toolrack.SideEffect;
import dev.toolrack.Tool;
import dev.toolrack.ToolDescriptor;
import dev.toolrack.ToolOverride;
import dev.toolrack.ToolView;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OperationsTest {
  private static final String PETS =
      """
      /pets: {get: {operationId: listPets, tags: [pets]}, post: {operationId: addPet, tags: [pets]}},
      '/pets/{id}/toys': {get: {operationId: listToys, tags: [toys]}}, /petshop: {delete: {}}""";

  @AutoClose final Api api = new Api();

  private List<String> names(OpenApiImporter importer, String paths) {
    return api.register(importer.readText(Api.document("3.2.0", paths, ""))).names();
  }

  @ParameterizedTest
  @CsvSource({
    "cats/list all, api_cats_list_all",
    "getHTTPStatus, api_get_http_status",
    "listIDs, api_list_ids",
    "créer-élève, api_creer_eleve",
    "取得, api_get_cats_id",
    "'', api_get_cats_id"
  })
  void nameIsTheSlugAndTheIdInSnakeCase(String id, String name) {
    assertThat(names(api.importer(), "'/cats/{id}': {get: {operationId: '" + id + "'}}"))
        .containsExactly(name);
  }

  @Test
  void longAndRepeatedIdsGiveDistinctNamesWhateverTheOrder() {
    List<String> paths = new ArrayList<>();
    for (String id : List.of("x".repeat(69) + "a", "x".repeat(69) + "b", "getA", "get_a")) {
      paths.add("/p%d: {get: {operationId: %s}}".formatted(paths.size(), id));
    }
    assertThat(names(api.importer(), String.join(",", paths)))
        .hasSize(4)
        .allMatch(name -> name.matches("api_[a-z0-9_]{1,60}"));
    Connector first = api.imported.connector();
    Collections.reverse(paths);
    names(api.importer(), String.join(",", paths));
    assertThat(api.imported.connector()).isEqualTo(first);
    assertThat(names(api.importer().paths("/p2"), String.join(",", paths)))
        .containsExactly(
            "api_get_a_"
                + UUID.nameUUIDFromBytes("GET /p2".getBytes(UTF_8)).toString().substring(0, 8));
  }

  @Test
  void prefixCanBeChangedOrEmpty() {
    assertThat(names(api.importer().prefix("My Shop"), "/x: {get: {operationId: a}}"))
        .containsExactly("my_shop_a");
    assertThat(names(api.importer().prefix(""), "/x: {get: {operationId: 2fa}}"))
        .containsExactly("_2fa");
  }

  @Test
  void descriptionAndTagsComeFromTheOperation() {
    Tool tool =
        api.load(
                "/x: {get: {summary: Lists pets, description: Newest first., tags: [a, b c], deprecated: true}}")
            .tool();
    assertThat(tool.description()).isEqualTo("Deprecated. Lists pets\n\nNewest first.");
    assertThat(tool.tags()).containsExactly("a", "b c");
  }

  @ParameterizedTest
  @CsvSource({
    "get: {}, GET, READ_ONLY",
    "query: {}, QUERY, READ_ONLY",
    "put: {}, PUT, IDEMPOTENT_WRITE",
    "patch: {}, PATCH, NON_IDEMPOTENT_WRITE",
    "delete: {}, DELETE, DESTRUCTIVE",
    "additionalOperations: {COPY: {}}, COPY, NON_IDEMPOTENT_WRITE"
  })
  void methodGivesTheSideEffect(String item, String method, SideEffect effect) {
    assertThat(api.load("3.2.0", "/x: {" + item + "}", "").tool().sideEffect()).isEqualTo(effect);
    assertThat(api.sent("{}").line()).startsWith(method + " /x ");
  }

  @Test
  void operationMustPassEachKindOfFilter() {
    assertThat(names(api.importer().tags("pets"), PETS))
        .containsExactly("api_add_pet", "api_list_pets");
    assertThat(names(api.importer().paths("/pets").methods("get"), PETS))
        .containsExactly("api_list_pets", "api_list_toys");
    assertThat(names(api.importer().paths("/pets/*/toys"), PETS)).containsExactly("api_list_toys");
    assertThat(names(api.importer().operationIds("addPet"), PETS)).containsExactly("api_add_pet");
    assertThat(api.imported.filteredOut()).isEqualTo(3);
  }

  @Test
  void filterThatMatchesNothingIsRefused() {
    assertThatThrownBy(() -> names(api.importer().tags("pets", "toy"), PETS))
        .isInstanceOf(DefinitionException.class)
        .hasMessage("no operation has the tag \"toy\". Did you mean toys?");
  }

  @Test
  void brokenOperationIsListedAndTheOthersAreImported() {
    api.load(
        "3.1.0",
        "/a: {get: {parameters: [$ref: '#/nowhere']}}, /b: {get: {summary: S}}, /c: {$ref: '#/gone'}",
        "webhooks: {sold: {post: {}}}");
    assertThat(api.names()).containsExactly("api_get_b");
    assertThat(api.imported.skipped().stream().map(Remark::toString))
        .containsExactlyInAnyOrder(
            "GET /a: the reference \"#/nowhere\" points to nothing",
            "* /c: the reference \"#/gone\" points to nothing");
    assertThat(api.imported.notes()).extracting(Remark::operation).containsExactly("webhook sold");
  }

  @Test
  void importingAgainIsOneChangeThatKeepsStatusAndOverrides() {
    api.load(PETS);
    api.rack.toolsets().addConnector("shop", "api");
    api.rack
        .toolsets()
        .override("shop", "api_list_pets", ToolOverride.builder().name("pets").build());
    api.rack.connectors().setRegistrationStatus("api", RegistrationStatus.DISABLED);
    String next = "/v2/pets: {get: {operationId: listPets}}, /new: {get: {}}";
    api.load(next);
    assertThat(api.rack.connectors().registrationStatus("api"))
        .contains(RegistrationStatus.DISABLED);
    api.rack.connectors().setRegistrationStatus("api", RegistrationStatus.ENABLED);
    ToolView shop = api.rack.view("shop");
    assertThat(shop.list())
        .extracting(ToolDescriptor::name)
        .containsExactlyInAnyOrder("pets", "api_get_new");
    assertThat(api.sent(shop.call("pets", "{}")).target()).isEqualTo("/v2/pets");

    List<Integer> sizes = new ArrayList<>();
    shop.onChange(() -> sizes.add(shop.list().size()));
    api.load(PETS);
    assertThat(sizes).containsExactly(4);
  }
}
