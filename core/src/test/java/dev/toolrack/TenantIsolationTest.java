package dev.toolrack;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * One tenant acts at random while another, with all the same names, does too. All that the first
 * observes must be what it observes in a rack where it is alone.
 */
class TenantIsolationTest {
  private static final List<String> NAMES = List.of("alpha", "beta", "gamma");
  private static final Pattern VARYING =
      Pattern.compile(
          "[0-9a-f]{18,}|[0-9a-f]{8}-[0-9a-f-]{27}|\\d{4}-\\d\\d-\\d\\dT[0-9:.]+Z|in \\d+ s");

  private static Toolrack rack() {
    Toolrack rack =
        Toolrack.builder()
            .target(new Echoes())
            .logPayloads(true)
            .limits(Limits.defaults().withMaxPendingCalls(2).withMaxLoadedTools(6))
            .secretSource(
                (name, caller) ->
                    Optional.of(Secret.of("TERCESKCAR")).filter(any -> name.equals("gamma")))
            .build();
    rack.secrets().put("alpha", "TERCESKCAR");
    rack.secrets().put("beta", "TERCESKCAR");
    rack.secrets().perTenant("beta", AllowedHosts.of("api.example"));
    rack.tools()
        .registerAll(
            List.of(
                Echoes.tool("alpha", "shared"),
                Echoes.tool("beta", Map.of("label", "shared", "secret", "beta"))));
    rack.toolsets()
        .put(Toolset.builder("alpha").add("alpha", "beta").rate(Rate.parse("20/h")).build());
    return rack;
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3, 4, 5, 6})
  void aTenantObservesTheSameWhateverAnotherDoes(long seed) {
    try (Toolrack shared = rack();
        Toolrack alone = rack()) {
      Actor watched = new Actor(shared, "one", seed);
      Actor neighbour = new Actor(shared, "One", -seed);
      Actor twin = new Actor(alone, "one", seed);
      StringBuilder all = new StringBuilder();
      for (int step = 0; step < 400; step++) {
        all.append(neighbour.act().contains("RACKSECRET") ? "RACKSECRET" : "");
        watched.foreign = neighbour.ids;
        String seen = watched.act();
        assertThat(VARYING.matcher(seen).replaceAll("_"))
            .as("step " + step)
            .isEqualTo(VARYING.matcher(twin.act()).replaceAll("_"));
        all.append(seen);
      }
      assertThat(all)
          .doesNotContain("RACKSECRET")
          .contains("PENDING", "of-one", "handle", "eno-terces");
      assertThat(neighbour.ids).isNotEmpty();
    }
  }

  private static final class Actor {
    final Toolrack rack;
    final Tenant tenant;
    final Random random;
    final AtomicInteger heard = new AtomicInteger();
    final List<String> ids = new ArrayList<>();
    List<String> foreign = List.of();

    Actor(Toolrack rack, String id, long seed) {
      this.rack = rack;
      this.tenant = rack.tenant(id);
      this.random = new Random(seed);
      // A listener keeps a tenant in memory, so half the runs have none.
      if (seed % 2 == 0) {
        tenant.view("alpha").onChange(heard::incrementAndGet);
        tenant.view().onChange(heard::incrementAndGet);
      }
    }

    String name() {
      return NAMES.get(random.nextInt(NAMES.size()));
    }

    String act() {
      String outcome;
      try {
        outcome = String.valueOf(random.nextInt(3) == 0 ? change() : observe());
      } catch (DefinitionException | IllegalStateException refused) {
        outcome = refused.getMessage();
      }
      Pattern.compile("[0-9a-f]{34}|\\b[0-9a-f]{18}\\b")
          .matcher(outcome)
          .results()
          .forEach(id -> ids.add(id.group()));
      return outcome + " heard " + heard;
    }

    Object change() {
      String label = "of-" + tenant.id() + (random.nextInt(3) == 0 ? " word".repeat(300) : "");
      switch (random.nextInt(14)) {
        case 0, 1 ->
            tenant
                .tools()
                .putAll(List.of(Echoes.tool(name(), Map.of("label", label, "secret", name()))));
        case 2, 3 ->
            tenant
                .tools()
                .putAll(
                    List.of(
                        Echoes.tool(name(), label).toBuilder()
                            .requireApproval(random.nextBoolean())
                            .build()));
        case 4 -> tenant.tools().remove(name());
        case 5 -> tenant.tools().disable(name());
        case 6 -> tenant.tools().enable(name());
        case 7, 8 -> tenant.secrets().put(name(), "secret-" + tenant.id());
        case 9 ->
            tenant
                .toolsets()
                .add(name(), name(), ToolOverride.builder().fixedArgument("region", label).build());
        case 10 ->
            tenant.toolsets().configure(name(), set -> set.approve(Approve.WRITES).askCaller(true));
        case 11 ->
            tenant
                .connectors()
                .register(
                    Connector.of(
                        name(), label.substring(0, 6), List.of(Echoes.tool("delta", label))));
        case 12 -> tenant.records("notes").put(name(), label);
        default -> {
          return random.nextInt(5) == 0 && rack.tenants().remove(tenant.id());
        }
      }
      return "changed";
    }

    Object observe() {
      ToolView view =
          (random.nextBoolean() ? tenant.view() : tenant.view(name())).as(Caller.of("ann"));
      String stolen = foreign.isEmpty() ? "0".repeat(34) : foreign.get(foreign.size() - 1);
      return switch (random.nextInt(12)) {
        case 0 ->
            view.list().stream()
                .map(tool -> tool.name() + tool.description() + tool.inputSchema())
                .toList();
        case 1 ->
            view.search("says of one word", 5).stream().map(ToolDescriptor::description).toList();
        case 2 ->
            view.call("delt", "{}").text()
                + tenant.warnings()
                + tenant.secrets().names()
                + tenant.records("notes").all()
                + tenant.connectors().list().stream().map(Connector::name).toList();
        case 3 ->
            tenant.executions().limit(3).list().stream()
                .map(call -> call.tool() + call.verdict() + call.result())
                .toList();
        case 4 ->
            tenant.approvals().list().stream()
                .map(approval -> approval.tool() + approval.arguments() + approval.status())
                .sorted()
                .toList();
        case 5 ->
            view.withMode(Mode.SEARCH).call("read_result", Map.of("handle", stolen)).verdict();
        case 6 ->
            tenant.approvals().get(stolen).isPresent()
                || view.callerApprovals().flatMap(own -> own.get(stolen)).isPresent();
        case 7 -> {
          String id = ids.isEmpty() ? stolen : ids.get(ids.size() - 1);
          tenant.approvals().approve(id, "boss");
          yield tenant.approvals().resume(id).text();
        }
        default -> {
          ToolResult result = view.withMaxResultChars(1000).call(name(), "{}");
          yield result.verdict() + result.text();
        }
      };
    }
  }
}
