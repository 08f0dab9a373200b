package dev.toolrack;

import static dev.toolrack.Samples.echo;
import static dev.toolrack.Samples.names;
import static dev.toolrack.Samples.orders;
import static dev.toolrack.Samples.rack;
import static dev.toolrack.Samples.renamed;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class ChangeListenerTest {
  private final Toolrack rack = rack(echo("a"), echo("b"));
  private final List<List<String>> seen = new ArrayList<>();

  @Test
  void runsOnceAfterEachChangeToWhatIsOffered() {
    watch(rack.view());
    rack.connectors().register(Connector.of("Shop", List.of(echo("c"), echo("d"))));
    rack.tools().disable("a");
    rack.connectors().setRegistrationStatus("shop", RegistrationStatus.DISABLED);
    rack.tools().replace(orders("b"));
    rack.tools().remove("b");

    assertThat(seen)
        .containsExactly(
            List.of("a", "b", "c", "d"),
            List.of("b", "c", "d"),
            List.of("b"),
            List.of("b"),
            List.of());
  }

  @Test
  void staysSilentWhenTheClientWouldSeeNoDifference() {
    watch(rack.view());
    rack.tools().replace(echo("a", "another configuration"));
    rack.tools().enable("a");
    rack.secrets().put("key", "value");
    rack.toolsets().add("support", "a");
    assertThatThrownBy(() -> rack.tools().register(echo("a")))
        .isInstanceOf(DuplicateNameException.class);

    assertThat(seen).isEmpty();
  }

  @Test
  void aToolsetsListenerHearsOnlyOfItsMembers() {
    watch(rack.view("support"));
    rack.toolsets().add("support", "a");
    rack.tools().disable("b");
    rack.toolsets().add("other", "a");
    rack.toolsets().override("support", "a", renamed("z"));
    rack.toolsets().remove("support");

    assertThat(seen).containsExactly(List.of("a"), List.of("z"), List.of());
  }

  @Test
  void aClosedSubscriptionHearsNothing() {
    Subscription subscription = watch(rack.view());
    subscription.close();
    subscription.close();
    rack.tools().remove("a");

    assertThat(seen).isEmpty();
  }

  @Test
  void aFailingListenerIsLoggedAndStopsNothing() {
    rack.view()
        .onChange(
            () -> {
              throw new IllegalStateException("listener broke");
            });
    watch(rack.view());
    try (HostLog log = new HostLog()) {
      rack.tools().remove("a");

      assertThat(log.text()).contains("listener broke");
    }
    assertThat(seen).containsExactly(List.of("b"));
  }

  @Test
  void aListenerHoldsNoLockSoItMayWaitForAnotherChange() {
    rack.view()
        .onChange(
            () ->
                CompletableFuture.runAsync(() -> rack.records("audit").put("k", "v"))
                    .orTimeout(30, TimeUnit.SECONDS)
                    .join());
    rack.tools().remove("a");

    assertThat(rack.records("audit").get("k")).contains("v");
  }

  private Subscription watch(ToolView view) {
    return view.onChange(() -> seen.add(names(view)));
  }
}
