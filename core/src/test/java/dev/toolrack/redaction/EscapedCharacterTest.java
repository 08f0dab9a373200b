package dev.toolrack.redaction;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class EscapedCharacterTest {
  @Test
  void theShortCutsKnowEveryCharacterThatStartsAnEscape() {
    for (char c = 0; c < 256; c++) {
      String first = String.valueOf(c);
      boolean starts =
          Stream.of("41", "n", "lt;")
              .anyMatch(rest -> EscapedCharacter.read(first + rest, 0) != null);
      assertThat(EscapedCharacter.STARTS.contains(first)).as(first).isEqualTo(starts);
    }
  }
}
