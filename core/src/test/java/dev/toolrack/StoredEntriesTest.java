package dev.toolrack;

import static dev.toolrack.Samples.echo;
import static dev.toolrack.Samples.names;
import static dev.toolrack.Samples.rackBuilder;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a rack makes of entries that an earlier or a later version wrote. */
class StoredEntriesTest {
  private final Store store = Store.inMemory();
  private final HostLog log = new HostLog();

  @AfterEach
  void stopListening() {
    log.close();
  }

  private Toolrack open() {
    return rackBuilder().store(store).build();
  }

  private void write(String kind, String key, String singleQuoted) {
    store.write(0, all -> List.of(new Store.Entry(kind, key, singleQuoted.replace('\'', '"'))));
  }

  private String stored(String kind, String key) {
    return store.read(0).entries().stream()
        .filter(entry -> entry.kind().equals(kind) && entry.key().equals(key))
        .findFirst()
        .orElseThrow()
        .value();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "tool|a|'isEnabled'|'witness':'required','isEnabled'",
        "tool|a|'isEnabled'|'sideEffect':'catastrophic','isEnabled'",
        "tool|a|'connector'|'tenant':'acme','connector'",
        "tool|a|'format':2|'format':3",
        "connector|shop|'name'|'pinned':true,'name'",
        "toolset|support|'tools'|'curfew':'writes','tools'",
        "toolset|support|'fixedArguments'|'witness':'required','fixedArguments'"
      })
  void whatIsNotUnderstoodIsLeftOutWithAWarningAndKept(
      String kind, String key, String old, String newer) {
    Toolrack running = open();
    running.tools().register(echo("b"));
    running.connectors().register(Connector.of("shop", List.of(echo("a"))));
    running
        .toolsets()
        .put(
            Toolset.builder("support")
                .add("a")
                .override("a", ToolOverride.builder().build())
                .build());
    String understood = stored(kind, key);
    write(kind, key, understood.replace('"', '\'').replace(old, newer));
    String written = stored(kind, key);

    for (Toolrack rack : List.of(running, open())) {
      assertThat(rack.view("support").list()).isEmpty();
      assertThat(rack.view("support").call("a", "{}").isError()).isTrue();
      assertThat(names(rack.view())).contains("b");
      assertThat(rack.warnings())
          .singleElement()
          .asString()
          .startsWith(kind + " \"" + key + "\": is left out");
      rack.tools().disable("b");
      rack.tools().enable("b");
    }
    assertThat(log.text()).contains("is left out");
    assertThat(stored(kind, key)).isEqualTo(written);

    write(kind, key, understood);
    assertThat(names(running.view("support"))).containsExactly("a");
    assertThat(running.warnings()).isEmpty();
  }

  @Test
  void whatIsNotUnderstoodIsNotOverwrittenByAnAdditionAndCanBeRemoved() {
    write("tool", "a", "{'format':2,'definition':{'name':'a','type':'echo','mascot':'A'}}");
    write("toolset", "support", "{'quota':5}");
    write(Store.SECRET, "crm", "{'value':'client-secret','oauth':{}}");
    Toolrack rack = open();
    rack.tools().register(echo("b"));

    assertThatThrownBy(() -> rack.tools().register(echo("a")))
        .isInstanceOf(DuplicateNameException.class);
    assertThatThrownBy(() -> rack.toolsets().add("support", "b"))
        .hasMessageContaining("cannot read it");
    assertThat(rack.secrets().names()).isEmpty();
    assertThat(rack.warnings()).hasSize(3).noneMatch(line -> line.contains("client-secret"));

    assertThat(
            rack.tools().remove("a")
                && rack.toolsets().remove("support")
                && rack.secrets().remove("crm"))
        .isTrue();
    assertThat(open().warnings()).isEmpty();
  }

  @Test
  void whatWasOffInFormatOneStaysOffThroughARedeploy() {
    write("connector", "shop", "{'name':'Shop','status':'DISABLED'}");
    write(
        "tool",
        "a",
        "{'connector':null,'definition':{'name':'a','type':'echo','configuration':{'echo':{'reply':'a'}},'isEnabled':false}}");
    Toolrack rack = open();
    long migrated = store.read(0).revision();
    open();
    assertThat(store.read(0).revision()).isEqualTo(migrated);

    rack.tools().putAll(List.of(echo("a")));
    rack.connectors().register(Connector.of("Shop", List.of(echo("b"))));
    assertThat(rack.view().list()).isEmpty();

    rack.tools().enable("a");
    assertThat(names(open().view())).containsExactly("a");
  }

  @Test
  void anImportedToolOfFormatOneStillLeavesFormatsToItsServer() {
    String definition =
        "'definition':{'name':'%s','type':'http','inputSchema':{'type':'object','properties':{'day':{'format':'date'}},'additionalProperties':false}}}";
    write("connector", "shop", "{'name':'Shop','status':'ENABLED'}");
    write("tool", "imported", "{'connector':'shop'," + definition.formatted("imported"));
    write("tool", "written", "{'connector':null," + definition.formatted("written"));

    assertThat(open().tools().list()).extracting(Tool::checksFormats).containsExactly(false, true);
  }
}
