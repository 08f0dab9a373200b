package dev.toolrack.redaction;

import static org.assertj.core.api.Assertions.assertThat;

import dev.toolrack.json.Json;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class JsonRedactionTest {
  private static final List<String> SECRETS =
      List.of("sk-4f9c/2b7e81d6Qx", "line\rfeed\t8Zq4", "pa\\ss\"wo'rd", "swordfish");
  private static final List<String> NEIGHBOURS =
      List.of("", " ", "x", "\\", "\\n", "C:\\report\\", "\"", "\n", "\\\\", "%5C");

  @Test
  void theShortCutsFindWhateverDecodingEveryStringFinds() {
    Random random = new Random(7);
    int found = 0;
    for (String secret : SECRETS) {
      Redactor redactor = Redactor.NONE.and(List.of(secret));
      for (int round = 0; round < 3000; round++) {
        String text = pick(random) + pick(random) + escaped(secret, random) + pick(random);
        String json =
            "[" + Json.write(pick(random)) + ",\"" + inJson(text, random) + "\",\"C:\\\\\"]";
        if (redactor.finds(text)) {
          found++;
          assertThat(Json.parse(redactor.redactJson(json)).toString())
              .as(json)
              .contains(Redactor.MARK);
        }
      }
    }
    assertThat(found).isGreaterThan(9000);
  }

  private static String pick(Random random) {
    return NEIGHBOURS.get(random.nextInt(NEIGHBOURS.size()));
  }

  /** Escapes a few characters, as a server would that puts JSON inside a string. */
  private static String escaped(String secret, Random random) {
    StringBuilder text = new StringBuilder();
    for (char c : secret.toCharArray()) {
      int known = "\r\t\"'\\/".indexOf(c);
      if (known >= 0 && random.nextBoolean()) {
        text.append('\\').append("rt\"'\\/".charAt(known));
      } else {
        text.append(random.nextInt(40) == 0 ? unicode(c) : c);
      }
    }
    return text.toString();
  }

  private static String inJson(String text, Random random) {
    StringBuilder json = new StringBuilder();
    for (char c : text.toCharArray()) {
      String usual = Json.write(String.valueOf(c));
      json.append(random.nextInt(60) == 0 ? unicode(c) : usual.substring(1, usual.length() - 1));
    }
    return json.toString();
  }

  private static String unicode(char c) {
    return "\\u%04x".formatted((int) c);
  }
}
