package dev.toolrack;

import static dev.toolrack.Samples.echo;
import static dev.toolrack.Samples.rack;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class RecordsTest {
  private final Toolrack rack = rack(echo("a"));
  private final Records keys = rack.records("keys");

  @Test
  void keepsRecordsInKeyOrder() {
    keys.put("b", "old");
    keys.put("b", "");
    assertThat(keys.putIfAbsent("a", "1")).isTrue();
    assertThat(keys.putIfAbsent("a", "2")).isFalse();
    assertThat(keys.all()).containsExactly(Map.entry("a", "1"), Map.entry("b", ""));

    assertThat(keys.remove("a")).isTrue();
    assertThat(keys.remove("a")).isFalse();
    assertThat(keys.get("a")).isEmpty();
  }

  @Test
  void aKindReachesNeitherAnotherKindNorTheCatalog() {
    rack.secrets().put("a", "secret-value");
    keys.put("a", "1");

    for (String kind : List.of("key", "secret", "tool")) {
      assertThat(rack.records(kind).all()).isEmpty();
      assertThat(rack.records(kind).remove("a")).isFalse();
    }
    assertThat(rack.secrets().names()).containsExactly("a");
  }

  @Test
  void aMalformedKindOrKeyIsRefused() {
    assertThatThrownBy(() -> rack.records("a/b")).hasMessageContaining("kind must be");
    assertThatThrownBy(() -> keys.put("a/b", "1")).hasMessageContaining("key must be");
    assertThatThrownBy(() -> keys.putIfAbsent("", "1")).hasMessageContaining("key must be");
  }
}
