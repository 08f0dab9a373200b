package dev.toolrack.jdbc;

import static dev.toolrack.jdbc.Racks.echo;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.toolrack.AllowedHosts;
import dev.toolrack.Approve;
import dev.toolrack.Connector;
import dev.toolrack.Execution;
import dev.toolrack.InputSchema;
import dev.toolrack.Mode;
import dev.toolrack.Rate;
import dev.toolrack.RegistrationStatus;
import dev.toolrack.ResponseFilter;
import dev.toolrack.SideEffect;
import dev.toolrack.Store.PrivateRecord;
import dev.toolrack.StoreException;
import dev.toolrack.Tenant;
import dev.toolrack.Tool;
import dev.toolrack.ToolOverride;
import dev.toolrack.Toolrack;
import dev.toolrack.Toolset;
import dev.toolrack.Verdict;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import org.junit.jupiter.api.io.TempDir;

/** The fixtures are dumps of real stores. Never edit one: a new format gets its own beside them. */
class FormatTest {
  private static final int NEXT = Schema.LATEST.migrations().size() + 1;

  @TempDir Path folder;

  private Place restored(int format, SqlDialect dialect) throws IOException {
    Place place = Place.empty(dialect, folder);
    String name = "/format-" + format + "/" + dialect.name().toLowerCase(Locale.ROOT) + ".sql";
    try (InputStream dump = FormatTest.class.getResourceAsStream(name)) {
      place.execute(new String(dump.readAllBytes(), UTF_8));
    }
    return place;
  }

  @OnBoth
  void formatOneOpensWithEverythingInItAndCanBeChanged(SqlDialect dialect) throws Exception {
    Place place = restored(1, dialect);
    try (Toolrack rack = Racks.on(place.open())) {
      assertThat(rack.executions().list())
          .containsExactly(
              Execution.builder(
                      "01b93e4c-6a01-7000-8000-000000000001", Instant.ofEpochMilli(0x01b93e4c6a01L))
                  .tool("lookup")
                  .toolset("support")
                  .connector("shop")
                  .caller("o'neil")
                  .verdict(Verdict.TIMEOUT)
                  .duration(Duration.ofNanos(1_500_000_001))
                  .argumentBytes(9)
                  .resultBytes(4)
                  .arguments("{\"a\":\"\0\"}")
                  .result("late")
                  .diagnostics("one\ntwo")
                  .build());
      assertThat(rack.tools().get("lookup").orElseThrow().toJson())
          .isEqualTo(
              """
              {"name":"lookup","description":"Finds 🧾","type":"echo","inputSchema":{"type":"object",\
              "properties":{"id":{"type":"string"},"tenant":{"type":"string"}}},\
              "configuration":{"echo":{"reply":"found"}},"isEnabled":true,"tags":["orders"],\
              "version":"2.0.1","sideEffect":"read-only"}""");
      assertThat(rack.tools().list()).extracting(Tool::name).containsExactly("lookup", "refund");
      assertThat(rack.connectors().get("shop"))
          .contains(Connector.of("shop", "Größe", List.of(echo("refund", "done"))));
      assertThat(rack.connectors().registrationStatus("shop"))
          .contains(RegistrationStatus.DISABLED);
      assertThat(rack.toolsets().list())
          .containsExactly(
              Toolset.builder("support")
                  .add("lookup", "java_tool")
                  .addConnector("shop")
                  .override(
                      "lookup",
                      ToolOverride.builder()
                          .name("find")
                          .description("Finds one")
                          .parameterDescription("id", "The id")
                          .fixedArgument("tenant", "acme")
                          .build())
                  .build());
      assertThat(rack.view("support").call("find", "{}").text()).isEqualTo("found");
      assertThat(Racks.secret(rack, "shop_key")).isEqualTo("sécret-value");
      assertThat(rack.secrets().allowedHosts("shop_key")).contains(AllowedHosts.of("shop.example"));
      assertThat(rack.records("notes").all()).isEqualTo(Map.of("odd", "a\0b\ud83d\u0010"));
      assertThat(rack.warnings()).isEmpty();
      assertThat(rack.tenants().list()).isEmpty();
      assertThat(rack.tenant("acme").ownsTool("lookup")).isFalse();
      assertThat(rack.tenant("acme").secrets().names()).isEmpty();
      assertThat(rack.tenant("acme").executions().list()).isEmpty();
      rack.tools().register(echo("removed", "back"));
    }
    assertThat(place.count("toolrack_head WHERE format = 2")).isOne();
    try (Toolrack rack = Racks.on(place.open())) {
      assertThat(rack.view().call("removed", "{}").text()).isEqualTo("back");
      assertThat(rack.view().call("refund", "{}").verdict()).isEqualTo(Verdict.DISABLED);
    }
  }

  @OnBoth
  void formatTwoOpensWithTheRacksToolsAndGuards(SqlDialect dialect) throws Exception {
    try (Toolrack rack = Racks.on(restored(2, dialect).open())) {
      Tool lookup =
          echo("lookup", "found").toBuilder()
              .title("Look up")
              .meta(Map.of("shop/rank", 1))
              .description("Finds 🧾")
              .inputSchema(
                  InputSchema.fromJson(
                      "{\"type\":\"object\",\"properties\":{\"id\":{\"type\":\"string\"}}}"))
              .response(ResponseFilter.keeping("id"))
              .checkFormats(false)
              .sideEffect(SideEffect.READ_ONLY)
              .build();
      assertThat(rack.tools().get("lookup")).contains(lookup);
      assertThat(rack.view().call("purge", "{}").verdict()).isEqualTo(Verdict.DISABLED);
      rack.tools().enable("purge");
      assertThat(rack.view().call("purge", "{}").verdict()).isEqualTo(Verdict.PENDING);
      assertThat(rack.connectors().get("shop"))
          .contains(Connector.of("shop", "Größe", List.of(echo("refund", "done"))));
      assertThat(rack.connectors().registrationStatus("shop"))
          .contains(RegistrationStatus.DISABLED);
      assertThat(rack.toolsets().list())
          .containsExactly(
              Toolset.builder("support")
                  .add("lookup")
                  .addConnector("shop")
                  .override(
                      "lookup",
                      ToolOverride.builder()
                          .name("find")
                          .response(ResponseFilter.at("data"))
                          .requireApproval(true)
                          .build())
                  .mode(Mode.SEARCH)
                  .pin("lookup")
                  .maxResultChars(5000)
                  .approve(Approve.WRITES)
                  .askCaller(true)
                  .rate(Rate.parse("60/min"))
                  .build());
      assertThat(Racks.secret(rack, "shop_key")).isEqualTo("sécret-value");
      assertThat(rack.records("notes").all()).isEqualTo(Map.of("odd", "a\0b\ud83d\u0010"));
      assertThat(rack.warnings()).isEmpty();
    }
  }

  @OnBoth
  void formatTwoOpensWithItsTenantsAndPrivateRecords(SqlDialect dialect) throws Exception {
    JdbcStore store = restored(2, dialect).open();
    try (Toolrack rack = Racks.on(store)) {
      Tenant acme = rack.tenant("acme");
      assertThat(rack.tenants().list()).containsExactly("acme");
      assertThat(acme.executions().list())
          .containsExactly(
              Execution.builder(
                      "01b93e4c-6a01-7000-8000-000000000002", Instant.ofEpochMilli(0x01b93e4c6a01L))
                  .parentId("01b93e4c-6a01-7000-8000-000000000001")
                  .tool("mine")
                  .toolset("support")
                  .caller("o'neil")
                  .tenant("acme")
                  .approvalId("a-1")
                  .decidedBy("maria")
                  .verdict(Verdict.PENDING)
                  .build());
      assertThat(rack.secrets().perTenant())
          .isEqualTo(Map.of("own_key", AllowedHosts.of("shop.example")));
      assertThat(acme.view().call("mine", "{}").text()).isEqualTo(Racks.backwards("acme-sécret"));
      assertThat(acme.toolsets().get("support").orElseThrow().tools()).contains("mine");
      assertThat(acme.records("notes").all()).isEqualTo(Map.of("plan", "gold"));
      assertThat(store.listPrivate("note", "", "", 9))
          .extracting(PrivateRecord::value, PrivateRecord::expiry)
          .containsExactly(
              tuple("until then", Instant.parse("2999-01-01T00:00:00Z")), tuple("für immer", null));
    }
  }

  @OnBoth
  void aMigratedStoreHasTheSameTablesAndIndexesAsANewOne(SqlDialect dialect) throws Exception {
    Place old = restored(1, dialect);
    Place fresh = Place.empty(dialect, Files.createDirectory(folder.resolve("fresh")));
    old.open().close();
    fresh.open().close();
    String sql =
        dialect == SqlDialect.SQLITE
            ? "SELECT sql FROM sqlite_master ORDER BY name"
            : """
              SELECT concat_ws(' ', table_name, column_name, data_type, is_nullable, collation_name)
                FROM information_schema.columns WHERE table_schema = current_schema()
              UNION SELECT replace(indexdef, ' ' || schemaname || '.', ' ')
                FROM pg_indexes WHERE schemaname = current_schema() ORDER BY 1""";

    assertThat(old.column(sql)).isNotEmpty().isEqualTo(fresh.column(sql));
  }

  @OnBoth
  void aMigrationIsWholeAndStopsOlderNodesFromWriting(SqlDialect dialect) throws Exception {
    Place place = restored(1, dialect);
    String step = "ALTER TABLE @entries ADD COLUMN note {text}";
    try (Toolrack older = Racks.on(place.open())) {
      assertThatThrownBy(() -> later(Place.KEY, step + "; DROP TABLE missing").open(place.url()))
          .hasMessageContainingAll("cannot open the store", "missing");
      assertThatThrownBy(() -> later(MasterKey.generate(), step).open(place.url()))
          .hasMessageContaining("master key");
      assertThat(place.count("toolrack_head WHERE format = " + (NEXT - 1))).isOne();

      for (int run = 0; run < 2; run++) {
        try (Toolrack newer = Racks.on(later(Place.KEY, step).open(place.url()))) {
          assertThat(newer.tools().list()).hasSize(2);
        }
      }
      assertThat(place.count("toolrack_entries WHERE note IS NULL")).isPositive();
      assertThatThrownBy(() -> older.tools().register(echo("a", "hi")))
          .hasMessageContaining("Upgrade Toolrack");
    }
  }

  private static JdbcStore.Builder later(MasterKey key, String step) {
    List<String> steps = new ArrayList<>(Schema.LATEST.migrations());
    steps.add(step);
    return JdbcStore.builder(key).schema(new Schema(steps));
  }

  @OnBoth
  void aNewerStoreIsRefusedUntouched(SqlDialect dialect) throws Exception {
    Place place = restored(1, dialect);
    place.execute(
        "ALTER TABLE toolrack_head RENAME key_check TO other;"
            + " UPDATE toolrack_head SET format = "
            + NEXT);
    Callable<String> contents =
        () ->
            dialect == SqlDialect.SQLITE
                ? Arrays.toString(Files.readAllBytes(folder.resolve("store.db")))
                // Newer versions of pg_dump put a random token in a command of psql's.
                : Cluster.get().dump(place.url()).replaceAll("(?m)^\\\\.*", "");
    String before = contents.call();

    assertThatThrownBy(place::open)
        .isInstanceOf(StoreException.class)
        .hasMessageContainingAll("has format " + NEXT, "Upgrade Toolrack");
    assertThat(contents.call()).isEqualTo(before);
  }

  @OnBoth
  void prefixesKeepStoresInOneDatabaseApart(SqlDialect dialect) throws Exception {
    Place place = restored(1, dialect);
    String prefix = "p".repeat(32);
    try (Toolrack rack =
        Racks.on(JdbcStore.builder(MasterKey.generate()).tablePrefix(prefix).open(place.url()))) {
      rack.tools().register(echo("a", "@"));

      assertThat(rack.tools().list()).containsExactly(echo("a", "@"));
      assertThat(rack.executions().list()).isEmpty();
      assertThat(place.count(prefix + "entries")).isOne();
    }
  }
}
