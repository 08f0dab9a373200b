package dev.toolrack.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.toolrack.json.Json;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class ApplyCommandTest extends InProcess {
  private static final String PING =
      """
        - name: ping
          description: NO
          type: http
          configuration:
            http:
              method: GET
              url: https://shop.example/ping
              headers: {X-Key: "{{secret:shop_key}}"}
      """;

  @Test
  void showsThenAppliesThenHasNothingToDoAndPrunes() throws IOException {
    environment.put("RATE", "5/s");
    String path =
        file(
            "rack.yaml",
            "tools:\n" + PING + "toolsets:\n  all:\n    tools: [ping]\n    rate: ${RATE}");

    assertThat(run("apply", "--file", path, "--dry-run").ok())
        .isEqualTo(
            """
        add tool ping
        add toolset all
        Would make 2 changes.

        Secrets still to set
          toolrack secrets set shop_key
        """);
    assertThat(names("tools")).isEmpty();
    assertThat(run("apply", "--file", path).ok()).contains("Made 2 changes.");
    run("tools", "disable", "ping").ok();
    assertThat(run("apply", "--file", path, "--prune").ok()).startsWith("Nothing to change.");

    file("rack.yaml", "toolsets: {all: {}}");
    assertThat(run("apply", "--file", path).ok()).contains("tool ping is no longer in the file");
    assertThat(run("apply", "--file", path, "--prune", "--json").json())
        .isEqualTo(
            Json.parse(
                """
        {"dryRun": false, "changes": [{"action": "remove", "kind": "tool", "name": "ping", "fields": []}],
         "notes": [], "secretsToSet": [],"commandsSet":[]}"""));
    assertThat(names("tools")).isEmpty();
  }

  @Test
  void appliesToOneTenant() throws IOException {
    assertThat(
            run("apply", "--file", file("rack.yaml", "tools:\n" + PING), "--tenant", "acme").ok())
        .contains("--tenant acme");

    assertThat(names("tools", "--tenant", "acme")).containsExactly("ping");
    assertThat(names("tools")).isEmpty();
  }

  @Test
  void addsYamlAndLetsAFileTakeThatOverOnlyWithReplace() throws IOException {
    run("tools", "add", "--file", file("ping.yaml", PING)).ok();
    assertThat(run("tools", "--json").json().at("/0/description").textValue()).isEqualTo("NO");
    String path = file("rack.yaml", "tools:\n" + PING.replace("NO", "Pings."));

    assertThat(run("apply", "--file", path).failed(1))
        .startsWith(path + ":2: ")
        .endsWith("Pass --replace to go ahead.");
    assertThat(run("apply", "--file", path, "--replace").ok())
        .startsWith("adopt tool ping\nupdate tool ping: description\n");
  }

  @Test
  void aMistakeOrAMissingFileIsOneLine() throws IOException {
    assertThat(run("apply", "--file", file("rack.yaml", "\nid: ${UNSET}")).failed(1))
        .contains("rack.yaml:2: the variable UNSET is not set");
    assertThat(run("apply", "--file", folder + "/no.yaml").failed(1))
        .endsWith("there is no such file. Check the path.");
  }
}
