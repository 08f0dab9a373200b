package dev.toolrack.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class ReplacementTest extends InProcess {
  @AutoClose final Shop shop = new Shop();

  private Ran addApi(String document, String... more) throws IOException {
    String spec = file("shop.yaml", document.replace("{url: /}", "{url: '" + shop.url() + "'}"));
    return run(
        Stream.concat(Stream.of("tools", "add-api", "--spec", spec, "--name", "s"), Stream.of(more))
            .toArray(String[]::new));
  }

  @Test
  void importThatRenamesADisabledOperationMustBeConfirmed() throws Exception {
    addApi(Shop.DOCUMENT).ok();
    run("tools", "disable", "s_cancel_order").ok();
    String renamed = Shop.DOCUMENT.replace("cancelOrder", "voidOrder");

    assertThat(addApi(renamed).failed(1))
        .contains("s_cancel_order is disabled", "s_void_order", "--replace")
        .doesNotContain("Risk");
    assertThat(addApi(renamed, "--replace").ok()).contains("Added 1 tool");
  }

  @Test
  void replaceDoesNotSendASecretToANewHost() throws Exception {
    addApi(Shop.DOCUMENT).ok();
    String moved = Shop.DOCUMENT.replace("{url: /}", "{url: 'https://other.example'}");

    assertThat(addApi(moved, "--replace").failed(1))
        .contains("s_bearer", "https://other.example", "base URL")
        .doesNotContain("--replace");
    addApi(moved, "--base-url", shop.url()).ok();
  }

  @Test
  void anotherScriptOfTheSameFileNameMustBeConfirmedAndAnEditNeedNot() throws Exception {
    Files.createDirectories(folder.resolve("other"));
    run("tools", "add-code", "--file", file("index.js", "return 1;")).ok();
    run("tools", "add-code", "--file", file("other/../index.js", "return 2;")).ok();
    String second = file("other/index.js", "return 3;");

    assertThat(run("tools", "add-code", "--file", second).failed(1))
        .contains("--replace", "--name");
    assertThat(run("tools", "get", "index", "--json").ok()).contains("return 2;");
    run("tools", "add-code", "--file", second, "--replace").ok();
    assertThat(run("tools", "get", "index", "--json").ok()).contains("return 3;");
  }
}
