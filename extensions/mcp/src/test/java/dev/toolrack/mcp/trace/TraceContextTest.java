package dev.toolrack.mcp.trace;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class TraceContextTest {
  private static final String IDS = "-4bf92f3577b34da6a3ce929d0e0e4736-00f067aa0ba902b7-01";
  private static final String PARENT = "00" + IDS;

  private static Map<String, String> read(String parent, String state) {
    return TraceContext.read(Map.of("traceparent", parent, "tracestate", state)::get);
  }

  static Stream<String> badParents() {
    return Stream.of(
        "",
        "ff" + IDS,
        PARENT + "-more",
        PARENT + "\n",
        PARENT + ", " + PARENT,
        PARENT.toUpperCase(Locale.ROOT),
        PARENT.replace("4bf92f3577b34da6a3ce929d0e0e4736", "0".repeat(32)),
        PARENT.replace("00f067aa0ba902b7", "0".repeat(16)),
        "01" + IDS + "-" + "a".repeat(512));
  }

  @ParameterizedTest
  @MethodSource("badParents")
  void aBadParentTakesItsStateWithIt(String parent) {
    assertThat(read(parent, "a=1")).isEmpty();
  }

  static Stream<String> badStates() {
    return Stream.of("", "a=1\r\nX-Other: 2", "a=é", "a".repeat(513));
  }

  @ParameterizedTest
  @MethodSource("badStates")
  void aBadStateIsLeftOut(String state) {
    assertThat(read(PARENT, state)).isEqualTo(Map.of("traceparent", PARENT));
  }

  @Test
  void aLaterVersionAndAStateAtTheLimitPass() {
    String parent = "01" + IDS + "-more";
    String state = "a=" + "b".repeat(510);
    assertThat(read(parent, state)).isEqualTo(Map.of("traceparent", parent, "tracestate", state));
  }
}
