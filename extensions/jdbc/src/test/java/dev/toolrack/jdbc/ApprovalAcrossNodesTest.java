package dev.toolrack.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.toolrack.Caller;
import dev.toolrack.Tenant;
import dev.toolrack.Tool;
import dev.toolrack.ToolResult;
import dev.toolrack.ToolView;
import dev.toolrack.Toolrack;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each node is a process of its own, on one PostgreSQL. The tool writes a row for each run. */
@Tag("slow")
class ApprovalAcrossNodesTest {
  @TempDir Path folder;
  private Place place;

  @BeforeEach
  void createSchema() {
    place = Place.empty(SqlDialect.POSTGRESQL, folder);
    place.execute("CREATE TABLE runs (what TEXT)");
  }

  private Child node() throws IOException {
    return new Child(Node.class, folder, List.of(place.url()));
  }

  @Test
  void aCallOutlivesARestartAndRunsOnceWhenResumedAndRepeatedAtOnce() throws Exception {
    List<String> ids = new ArrayList<>();
    try (Child first = node()) {
      for (int amount = 0; amount < 8; amount++) {
        ids.add(first.ask("call " + amount).replace("PENDING ", ""));
      }
      first.kill();
    }
    try (Child first = node();
        Child second = node()) {
      for (int amount = 0; amount < 8; amount++) {
        assertThat(second.ask("approve " + ids.get(amount))).isEqualTo("APPROVED");
        Child host = amount % 2 == 0 ? first : second;
        Child caller = amount % 2 == 0 ? second : first;

        host.tell("resume " + ids.get(amount));
        caller.tell("call " + amount);

        assertThat(List.of(host.hear(), caller.hear())).containsOnly("OK paid " + amount);
      }
    }
    assertThat(place.column("SELECT what FROM runs ORDER BY 1"))
        .isEqualTo(IntStream.range(0, 8).mapToObj(amount -> amount + " by acme/ann at 7").toList());
  }

  @Test
  void aNodeThatIsKilledDuringTheRunLeavesARecordAndItIsNotRunAgain() throws Exception {
    try (Child first = node();
        Child second = node()) {
      String id = first.ask("call -1").replace("PENDING ", "");
      second.ask("approve " + id);
      first.tell("resume " + id);
      Racks.eventually(() -> assertThat(place.count("runs")).isOne());

      first.kill();

      assertThat(second.ask("list all")).isEqualTo("STARTED by boss");
      assertThat(List.of(second.ask("call -1"), second.ask("resume " + id)))
          .allMatch(answer -> answer.startsWith("FAILED") && answer.contains("may have happened"));
      assertThat(place.count("runs")).isOne();
    }
  }

  /** Obeys lines. A negative amount makes the tool hang once it has written its row. */
  static final class Node {
    public static void main(String[] url) {
      Place place = new Place(url[0]);
      Toolrack rack = Racks.on(place.open());
      rack.tools()
          .register(
              Tool.builder("pay").requireApproval(true).build(),
              call -> {
                int amount = call.arguments().path("amount").asInt();
                place.execute(
                    "INSERT INTO runs VALUES ('%d by %s at %s')"
                        .formatted(
                            amount,
                            call.caller().qualifiedId(),
                            call.caller().attribute("desk").orElseThrow()));
                Thread.sleep(amount < 0 ? 120_000 : 30);
                return ToolResult.text("paid " + amount);
              });
      Tenant acme = rack.tenant("acme");
      ToolView ann =
          acme.view().as(Caller.of("ann").with("desk", "7")).withTimeout(Duration.ofSeconds(5));
      new BufferedReader(new InputStreamReader(System.in, UTF_8))
          .lines()
          .map(line -> line.split(" "))
          .forEach(
              words ->
                  System.out.println(
                      switch (words[0]) {
                        case "call" -> told(ann.call("pay", "{\"amount\":" + words[1] + "}"));
                        case "resume" -> told(acme.approvals().resume(words[1]));
                        case "approve" -> acme.approvals().approve(words[1], "boss").status();
                        default ->
                            acme.approvals().list().stream()
                                .map(one -> one.status() + " by " + one.decidedBy().orElseThrow())
                                .collect(Collectors.joining());
                      }));
    }

    private static String told(ToolResult result) {
      return result.verdict() + " " + result.approvalId().orElse(result.text());
    }
  }
}
