package dev.toolrack.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.toolrack.json.Json;

/** What a command left behind. */
record Ran(int status, String out, String err) {
  /** Returns the output of a command that must have succeeded. */
  String ok() {
    assertThat(status).as("%s%s", out, err).isZero();
    return out;
  }

  JsonNode json() {
    return Json.parse(ok());
  }

  /** Returns the one line of a command that must have ended with this status and no output. */
  String failed(int expected) {
    assertThat(status).as("%s%s", out, err).isEqualTo(expected);
    assertThat(out).isEmpty();
    assertThat(err).startsWith("toolrack: ").hasLineCount(1).doesNotContain("Exception");
    return err.substring("toolrack: ".length()).strip();
  }
}
