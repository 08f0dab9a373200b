package dev.toolrack.jdbc;

import static dev.toolrack.jdbc.Racks.echo;
import static dev.toolrack.jdbc.Racks.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.toolrack.Caller;
import dev.toolrack.DuplicateNameException;
import dev.toolrack.StoreException;
import dev.toolrack.ToolView;
import dev.toolrack.Toolrack;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Separate processes on one database. */
@Tag("slow")
class FleetTest {
  private static final int ROUNDS = 40;

  @TempDir Path folder;

  @OnBoth
  void twoProcessesConvergeUnderConcurrentChanges(SqlDialect dialect) throws Exception {
    Place place = Place.empty(dialect, folder);
    try (Child a = node(place, "a");
        Child b = node(place, "b")) {
      assertThat(List.of(a.hear(), b.hear())).containsOnly("ready");
      a.tell("race");
      b.tell("race");
      List<String> won = List.of((a.hear() + b.hear()).strip().split(" "));

      try (Toolrack rack = Racks.on(place.open())) {
        assertThat(rack.view("all").list()).hasSize(2 * ROUNDS);
        List<String> state = List.of(Node.state(rack).split(" "));
        assertThat(won).hasSize(ROUNDS).isSubsetOf(state);
        eventually(() -> assertThat(a.ask("state").split(" ")).containsExactlyElementsOf(state));
        eventually(() -> assertThat(b.ask("state").split(" ")).containsExactlyElementsOf(state));
      }
    }
  }

  @Test
  void twoProcessesKeepServingAcrossARestartOfTheDatabase() throws Exception {
    Place place = Place.empty(SqlDialect.POSTGRESQL, folder);
    try (Child a = node(place, "a");
        Child b = node(place, "b")) {
      assertThat(List.of(a.hear(), b.hear())).containsOnly("ready");
      assertThat(a.ask("add before")).isEqualTo("added");
      eventually(() -> assertThat(b.ask("state")).contains("before=a"));
      assertThat(a.ask("add last")).isEqualTo("added");

      Cluster.get().crash();
      try {
        for (Child node : List.of(a, b)) {
          assertThat(node.ask("call before")).isEqualTo("100 OK");
          assertThat(node.ask("add during"))
              .startsWith("cannot store the change: ")
              .contains("refused")
              .doesNotContain("password=");
          eventually(() -> assertThat(node.errors()).contains("failed at watching for changes"));
        }
      } finally {
        Cluster.get().start();
      }

      assertThat(b.ask("add after")).isEqualTo("added");
      for (Child node : List.of(a, b)) {
        eventually(() -> assertThat(node.ask("state")).startsWith("after=b before=a last=a "));
        eventually(() -> assertThat(node.errors()).contains("is watching for changes again"));
      }
      eventually(() -> assertThat(place.count("toolrack_log WHERE caller = 'ada'")).isEqualTo(200));
    }
  }

  private Child node(Place place, String name) throws IOException {
    return new Child(Node.class, folder, List.of(place.url(), name));
  }

  /** Answers each command with one line. */
  static final class Node {
    public static void main(String[] args) {
      try (Toolrack rack = Racks.on(new Place(args[0]).open())) {
        System.out.println("ready");
        new BufferedReader(new InputStreamReader(System.in, UTF_8))
            .lines()
            .forEach(line -> System.out.println(answer(rack, args[1], line.split(" "))));
      }
    }

    private static String answer(Toolrack rack, String self, String[] command) {
      switch (command[0]) {
        case "race":
          return race(rack, self);
        case "call":
          ToolView view = rack.view().as(Caller.of("ada"));
          return IntStream.range(0, 100).filter(i -> !view.call(command[1], "{}").isError()).count()
              + " OK";
        case "add":
          try {
            rack.tools().register(echo(command[1], self));
            return "added";
          } catch (StoreException e) {
            return e.getMessage();
          }
        default:
          return state(rack);
      }
    }

    /** Returns the contested names that this node got. */
    private static String race(Toolrack rack, String self) {
      StringBuilder won = new StringBuilder();
      for (int i = 0; i < ROUNDS; i++) {
        rack.tools().register(echo(self + i, self));
        rack.toolsets().add("all", self + i);
        rack.tools().putAll(List.of(echo("overwritten", self + i)));
        try {
          rack.tools().register(echo("contested" + i, self));
          won.append("contested" + i + "=" + self + " ");
        } catch (DuplicateNameException lost) {
          continue;
        }
      }
      return won.toString();
    }

    static String state(Toolrack rack) {
      return Racks.names(rack.view()).stream()
              .map(name -> name + "=" + rack.view().call(name, "{}").text() + " ")
              .collect(Collectors.joining())
          + Racks.names(rack.view("all"));
    }
  }
}
