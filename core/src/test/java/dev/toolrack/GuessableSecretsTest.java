package dev.toolrack;

import static dev.toolrack.Samples.handledBy;
import static dev.toolrack.Samples.rackBuilder;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.toolrack.json.Json;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URLEncoder;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicReference;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GuessableSecretsTest {
  private static final String RANDOM = "sk-4f9c2b7e81d6a0c3";
  private static final List<String> WORDS =
      List.of(
          "production postgres password staging administrator internationalization warehouse Frankfurt acme support billing secret"
              .split(" "));

  private final Toolrack rack = rackBuilder().logPayloads(true).build();
  private final AtomicReference<ToolResult> next = new AtomicReference<>();
  private final ToolView view = handledBy(rack, "unrelated", call -> next.get());
  private final Random random = new Random(13);

  private ToolResult unrelated(ToolResult result) {
    next.set(result);
    return view.call("unrelated", "{}");
  }

  private ToolResult using(String secret, ToolResult result) {
    rack.secrets().put("used", secret);
    rack.tools().remove("uses");
    return handledBy(
            rack,
            "uses",
            call -> {
              call.secret("used");
              return result;
            })
        .call("uses", "{}");
  }

  private String word() {
    return WORDS.get(random.nextInt(WORDS.size()));
  }

  private String guessable() {
    return switch (random.nextInt(8)) {
      case 0 -> word();
      case 1 -> word() + random.nextInt(3000);
      case 2 -> word() + "-" + word() + "_" + word();
      case 3 -> Long.toString(random.nextLong(1, Long.MAX_VALUE) >> random.nextInt(50));
      case 4 -> word() + "." + word() + "@" + word() + ".example";
      case 5 -> "https://api." + word() + ".example:8443/v" + random.nextInt(9) + "/" + word();
      case 6 -> random.ints(4, 0, 256).mapToObj(Integer::toString).collect(joining("."));
      default -> random.nextInt(999) + " " + word() + " Street, " + word();
    };
  }

  @Test
  void everyResultOfAToolThatUsesNoneIsUnchangedByteForByte() {
    for (int round = 0; round < 300; round++) {
      String secret = guessable();
      rack.secrets().put("s" + round % 20, secret);
      rack.secrets().put("random", RANDOM);
      String text =
          String.join(
              List.of("", " ", "9", "/", "\n").get(random.nextInt(5)),
              word(),
              secret,
              URLEncoder.encode(secret, UTF_8),
              Base64.getEncoder().encodeToString(secret.getBytes(UTF_8)),
              guessable());
      String json =
          "{ " + Json.write(secret) + " : [" + Json.write(text) + ", 1.50, \"\\u00e9\"] }";
      for (ToolResult result :
          List.of(
              ToolResult.text(text),
              ToolResult.json(json),
              ToolResult.bytes(text.getBytes(UTF_8), "application/zip"),
              ToolResult.error(Verdict.UPSTREAM_ERROR, text))) {
        ToolResult given = unrelated(result);
        assertThat(given.verdict()).as(secret).isEqualTo(result.verdict());
        assertThat(given.content().get(0).bytes())
            .as(secret)
            .isEqualTo(result.content().get(0).bytes());
      }
    }
  }

  @Test
  void aRightGuessLooksLikeAWrongOne() {
    rack.secrets().put("pin", "12345678");
    handledBy(rack, "echo", call -> ToolResult.of(call.arguments()));

    for (String guess : List.of("12345678", "12345679")) {
      assertThat(view.call("echo", Map.of("a", guess)).text()).contains(guess);
      assertThat(view.call(guess, "{}").text()).contains(guess);
      assertThat(rack.executions().list().get(0).tool()).isEqualTo(guess);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "production|reproduction, production_db, production.|reproduction, production_db, [REDACTED].",
        "12345678|9123456780 0.12345678 id=12345678&|9123456780 0.12345678 id=[REDACTED]&",
        "ann@acme.example|joann@acme.example jo.ann@acme.example ann@acme.example.org <ann%40acme.example>|joann@acme.example jo.ann@acme.example ann@acme.example.org <[REDACTED]>",
        "hunter2|a%20hunter2 a%253Dhunter2 a\\nhunter2 a%41hunter2 密码hunter2|a%20[REDACTED] a%253D[REDACTED] a\\n[REDACTED] a%41hunter2 密码[REDACTED]",
        "production|YW5uOnByb2R1Y3Rpb24= cmVwcm9kdWN0aW9u|YW5uOn[REDACTED]4= cmVwcm9kdWN0aW9u"
      })
  void aCallThatUsesOneHasItRedactedAsAWholeToken(String secret, String said, String clean) {
    assertThat(using(secret, ToolResult.text(said)).text()).isEqualTo(clean);
  }

  @Test
  void redactedJsonKeepsAllItsOtherText() {
    assertThat(
            using(
                    "12345678",
                    ToolResult.json(
                        "{ \"a\\\"\": [12345678, 9123456780, 1.50],\n\"b\":\"\\u003112345678\"}"))
                .text())
        .isEqualTo("{ \"a\\\"\": [\"[REDACTED]\", 9123456780, 1.50],\n\"b\":\"\\u003112345678\"}");
  }

  @Test
  void bytesAreNeverRewritten() throws IOException {
    ByteArrayOutputStream zip = new ByteArrayOutputStream();
    try (ZipOutputStream out = new ZipOutputStream(zip)) {
      out.putNextEntry(new ZipEntry("postgres.conf"));
    }
    rack.secrets().put("db", "postgres");
    rack.secrets().put("key", RANDOM);
    assertThat(
            unrelated(ToolResult.bytes(zip.toByteArray(), "application/zip"))
                .content()
                .get(0)
                .bytes())
        .isEqualTo(zip.toByteArray());

    for (ToolResult withheld :
        List.of(
            unrelated(ToolResult.bytes(("x" + RANDOM).getBytes(UTF_8), "application/zip")),
            using("hunter2", ToolResult.bytes("pw=hunter2".getBytes(UTF_8), "application/zip")))) {
      assertThat(withheld.verdict()).isEqualTo(Verdict.FAILED);
      assertThat(withheld.text())
          .isEqualTo("The tool ran, but its binary result holds a secret and is withheld.");
    }
  }

  @Test
  void aDefinitionMayHoldTheWordThatIsASecretsValue() {
    rack.secrets().put("db", "password");
    rack.tools().register(Samples.echo("t", "the password"));

    assertThat(Samples.reply(view.call("t", "{}"))).isEqualTo("the password");
  }
}
