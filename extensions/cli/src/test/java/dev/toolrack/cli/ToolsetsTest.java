package dev.toolrack.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.toolrack.ToolOverride;
import dev.toolrack.Toolrack;
import dev.toolrack.server.ApiKeys;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ToolsetsTest extends InProcess {
  @AutoClose final Shop shop = new Shop();

  @BeforeEach
  void addTools() throws Exception {
    add(shop.lookup("lookup", "Finds")).ok();
    run("toolsets", "add", "support", "lookup").ok();
  }

  @Test
  void membersAreToolsOrWholeConnectors() {
    addApi(shop).ok();
    assertThat(run("toolsets", "add", "support", "shop-api", "lookups").failed(1))
        .endsWith("Did you mean lookup?");
    assertThat(run("toolsets").ok()).doesNotContain("shop-api");
    assertThat(run("toolsets", "add", "support", "shop-api").ok())
        .isEqualTo("The toolset support offers 4 tools.\n");
    assertThat(run("toolsets", "remove", "support", "lookup", "shop-api").ok())
        .isEqualTo("The toolset support offers 0 tools.\n");
    run("toolsets", "delete", "support").ok();
    assertThat(names("toolsets")).isEmpty();
    assertThat(run("tools", "run", "lookup", "--toolset", "support").failed(1))
        .isEqualTo("there is no toolset \"support\".");
  }

  @Test
  void overrideChangesOnlyWhatIsGivenAndKeepsFixedArguments() throws Exception {
    try (Toolrack rack = rack()) {
      rack.toolsets()
          .override(
              "support", "lookup", ToolOverride.builder().fixedArgument("id", "A-17").build());
    }
    pipe(Shop.TOKEN, "secrets", "set", "token").ok();
    run("toolsets", "override", "support", "lookup", "--name", "find").ok();
    run("toolsets", "override", "support", "lookup", "--description", "@mine ${HOME} 100%").ok();
    assertThat(run("toolsets").ok())
        .endsWith("support  lookup  as find, fixes id, \"@mine ${HOME} 100%\"\n");
    assertThat(run("tools", "run", "find", "--toolset", "support").ok()).contains("A-17");

    run("toolsets", "override", "support", "lookup", "--name", "", "--description", "").ok();
    assertThat(run("toolsets").ok()).endsWith("support  lookup  fixes id\n");
  }

  @Test
  void createdKeyIsAllThatIsPrintedAndIsNeverShownAgain() throws Exception {
    Ran created = run("keys", "create", "desk", "--toolset", "support");
    assertThat(created.ok() + created.err()).matches("trk_desk_[0-9a-f]{64}\n");
    String key = created.out().strip();
    try (Toolrack rack = rack()) {
      assertThat(ApiKeys.of(rack).verify(key).orElseThrow().toolsets()).containsExactly("support");
    }
    assertThat(run("keys").ok()).matches("NAME +CREATED +OPENS\ndesk +[0-9-]{10} +support\n");
    assertThat(run("keys", "create", "desk", "--admin").failed(1)).contains("already");
    assertThat(run("keys", "revoke", key).failed(1)).doesNotContain(key);
    run("toolsets", "delete", "support").ok();
    run("toolsets", "add", "support", "lookup").ok();
    assertThat(run("keys").ok()).endsWith("nothing (its toolsets were deleted)\n");
    run("keys", "revoke", "desk").ok();
    assertThat(names("keys")).isEmpty();
  }

  @Test
  void configureChangesOnlyWhatIsGiven() {
    addApi(shop).ok();
    run("toolsets", "add", "support", "shop-api").ok();

    assertThat(run("toolsets", "configure", "support", "--mode", "search", "--pin", "lookup").ok())
        .isEqualTo("The toolset support offers 4 tools (search mode, pins lookup).\n");
    assertThat(run("tools", "export", "--format", "anthropic", "--toolset", "support").ok())
        .contains("\"lookup\"", "search_tools")
        .doesNotContain("shop_api_");
    assertThat(run("inventory", "--namespace", "a.example", "--toolset", "support").ok())
        .contains("shop")
        .doesNotContainPattern("search.tools");
    assertThat(
            run("toolsets", "configure", "support", "--pin", "", "--max-result-chars", "5000").ok())
        .endsWith("(search mode, results up to 5000 characters).\n");
    assertThat(run("toolsets").ok()).contains("search mode");
  }

  @Test
  void configureRefusesWhatItCannotUse() {
    assertThat(run("toolsets", "configure", "support").failed(2)).contains("--mode");
    assertThat(run("toolsets", "configure", "support", "--mode", "fast").failed(2))
        .contains("list, search or code");
    assertThat(run("toolsets", "configure", "support", "--max-result-chars", "9").failed(1))
        .contains("1000");
    assertThat(run("toolsets", "configure", "support", "--pin", "lookups").failed(1))
        .contains("lookups");
    assertThat(run("toolsets", "configure", "suport", "--mode", "code").failed(1))
        .contains("support");
  }

  @Test
  void anOperatorRunsBothAMemberAndTheSearchOfAToolsetInSearchMode() {
    run("toolsets", "configure", "support", "--mode", "search").ok();
    pipe(Shop.TOKEN, "secrets", "set", "token").ok();

    assertThat(
            run(
                    "tools",
                    "run",
                    "search_tools",
                    "--toolset",
                    "support",
                    "--args",
                    "{\"query\":\"lookup\"}")
                .ok())
        .contains("\"lookup\"");
    assertThat(
            run("tools", "run", "lookup", "--toolset", "support", "--args", "{\"id\":\"A-17\"}")
                .ok())
        .contains("A-17");
  }
}
