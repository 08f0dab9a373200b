package dev.toolrack.rackfile;

import static org.assertj.core.api.Assertions.assertThat;

import dev.toolrack.Risk;
import dev.toolrack.Toolrack;
import org.junit.jupiter.api.Test;

class PruneTest extends Checkout {
  private static final String BOTH = "tools:\n" + tool("a") + tool("b");
  private static final String ONLY_A = "tools:\n" + tool("a");

  private RackChanges prune(String text) {
    return file(text).prune(true).apply(rack);
  }

  @Test
  void removesOnlyWhatTheFileOnceMade() {
    write("shop.yaml", SPEC);
    rack.tools().register(definition("by_hand", ""));
    RackFile.at(write("billing.yaml", "tools:\n" + tool("bill"))).apply(rack);
    apply(
        BOTH
            + "apis: [{name: Shop, spec: shop.yaml}]\ntoolsets: {all: {tools: [b], connectors: [shop]}}");

    RackChanges kept = file(ONLY_A).apply(rack);
    assertThat(kept.changes()).isEmpty();
    assertThat(kept.notes())
        .hasSize(3)
        .contains("tool b is no longer in the file. Pruning would remove it.");

    assertThat(lines(prune(ONLY_A)))
        .containsExactly(
            "remove toolset all",
            "remove connector shop",
            "remove tool shop_list_orders",
            "remove tool shop_wipe",
            "remove tool b");
    assertThat(toolNames()).containsExactly("a", "bill", "by_hand");
    long before = revision();
    assertThat(prune(ONLY_A)).hasToString("no changes");
    assertThat(revision()).isEqualTo(before);
  }

  @Test
  void theFileIsKnownInAnotherCheckoutOnAnotherNode() {
    apply(BOTH);
    try (Toolrack other = open()) {
      RackFile.at(write("elsewhere/rack.yaml", ONLY_A)).prune(true).apply(other);
    }
    assertThat(toolNames()).containsExactly("a");
  }

  @Test
  void anIdOutlivesTheFilesName() {
    apply("id: shop\n" + BOTH);
    RackFile.at(write("renamed.yml", "id: shop\n" + ONLY_A)).prune(true).apply(rack);
    assertThat(toolNames()).containsExactly("a");
  }

  @Test
  void anotherFileOfTheSameNameMustSayWhichItIs() {
    apply(BOTH);
    String other = "tools:\n" + tool("c");

    assertThat(refusal(other))
        .contains("a file named rack.yaml made a, b, and this one lists nothing of that");
    assertThat(refusal(file("tools: []").prune(true))).contains("lists nothing of that");
    prune("id: other\n" + other);
    assertThat(toolNames()).containsExactly("a", "b", "c");
    prune("id: rack.yaml");
    assertThat(toolNames()).containsExactly("c");
  }

  @Test
  void whatHasTakenANameSinceIsNotPruned() {
    apply(BOTH + "toolsets: {all: {}}");
    rack.tools().remove("b");
    rack.tools().register(definition("b", "Someone else's."));
    rack.toolsets().remove("all");
    rack.toolsets().add("all", "a");

    RackChanges changes = file(ONLY_A).prune(true).accept(Risk.values()).apply(rack);

    assertThat(changes.changes()).isEmpty();
    assertThat(changes.notes()).hasSize(2).allMatch(note -> note.endsWith("so it is not pruned."));
  }

  @Test
  void whatTheFileDidNotMakeIsNeitherReplacedNorClaimedUnasked() {
    rack.tools().register(definition("b", "Mine."));
    assertThat(refusal(BOTH))
        .startsWith("rack.yaml:3: the rack's tool b was not made by this file");

    rack.tools().replace(definition("b", ""));
    assertThat(apply(BOTH)).containsExactly("add tool a");
    assertThat(prune(ONLY_A).changes()).isEmpty();

    assertThat(lines(file(BOTH).accept(Risk.REMOVAL).apply(rack))).containsExactly("adopt tool b");
    assertThat(lines(prune(ONLY_A))).containsExactly("remove tool b");
  }

  @Test
  void whatMovedToAnotherFileIsThatFiles() {
    apply(BOTH);
    RackFile.at(write("other.yaml", "tools:\n" + tool("b"))).accept(Risk.REMOVAL).apply(rack);

    assertThat(prune(ONLY_A).changes()).isEmpty();
    assertThat(refusal(BOTH.replace("/b", "/c"))).contains("was made by the rack file other.yaml");
  }

  @Test
  void aToolThatAnothersToolsetUsesGoesOnlyIfThatIsAccepted() {
    apply(BOTH);
    rack.toolsets().add("theirs", "b");

    assertThat(refusal(file(ONLY_A).prune(true)))
        .contains("would take it out of the toolset theirs");
    file(ONLY_A).prune(true).accept(Risk.REMOVAL).apply(rack);
    assertThat(toolNames()).containsExactly("a");
  }

  @Test
  void aToolsetOfTheFileCannotKeepAPrunedMember() {
    String toolset = "toolsets: {all: {tools: [b]}}";
    apply(BOTH + toolset);

    assertThat(refusal(file(ONLY_A + toolset).prune(true)))
        .startsWith("rack.yaml:3: there is no tool \"b\"");
  }

  @Test
  void aNameMovesIntoAConnectorAndKeepsItsToolsetAndSwitch() {
    write("shop.yaml", SPEC);
    String toolset = "toolsets: {all: {tools: [shop_wipe]}}";
    apply("tools:\n" + tool("shop_wipe") + toolset);
    rack.tools().disable("shop_wipe");
    String id = rack.toolsets().idOf("all").orElseThrow();

    prune("apis: [{name: Shop, spec: shop.yaml}]\n" + toolset);

    assertThat(rack.tools().connectorOf("shop_wipe")).contains("shop");
    assertThat(rack.tools().get("shop_wipe").orElseThrow().isEnabled()).isFalse();
    assertThat(rack.toolsets().get("all").orElseThrow().tools()).containsExactly("shop_wipe");
    assertThat(rack.toolsets().idOf("all")).contains(id);
  }
}
