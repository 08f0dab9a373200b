package dev.toolrack.mcptarget;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.toolrack.DefinitionException;
import dev.toolrack.json.Json;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class McpServerTest {
  @Test
  void jsonAndTheFactoriesAgree() {
    McpServer files =
        McpServer.command("My Files", List.of("files", "-v"))
            .withEnv("KEY", "{{secret:k}}")
            .withTimeout(Duration.ofSeconds(5))
            .withTrustReadOnly(true);
    assertThat(
            McpServer.fromJson(
                TargetFixture.json(
                    "{'timeoutMs':5000,'name':'My Files','command':['files','-v'],'env':{'KEY':'{{secret:k}}'},'trustReadOnly':true,'prefix':null}")))
        .isEqualTo(files)
        .isEqualTo(McpServer.fromJson(Json.parse(files.toJson())));
    assertThat(files.slug()).isEqualTo("my-files");
    assertThat(files.toStored())
        .isEqualTo(TargetFixture.json("{'name':'My Files','timeoutMs':5000,'trustReadOnly':true}"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      'prefix':'a' | needs a url or a command
      'url':'https://a.example','command':['x'] | Keep one of the two
      'command':['x'],'headers':{} | only for a server with a url
      'url':'https://a.example','header':{} | Did you mean
      'url':'file:///tmp/x' | url must be
      'url':'https://me:pw@a.example' | url must be
      'url':'https://{{secret:h}}/mcp' | url must be
      'url':'https://a.example','headers':{'Mcp-Session-Id':'1'} | cannot be set
      'url':'https://a.example','headers':{'A':'1','a':'2'} | given twice
      'url':'https://a.example','headers':{'A':'{{query}}'} | placeholder other than
      'url':'https://a.example','trustReadOnly':'no' | true or false
      'url':'https://a.example','timeoutMs':0 | timeoutMs must be
      'command':'npx server' | list of strings
      'command':[] | list of strings
      'command':['x','{{secret:k}}'] | Put it in env
      'command':['x'],'env':{'A=B':'1'} | cannot name a variable
      """)
  void aMistakeIsNamed(String fields, String message) {
    assertThatThrownBy(() -> McpServer.fromJson(TargetFixture.json("{'name':'S'," + fields + "}")))
        .isInstanceOf(DefinitionException.class)
        .hasMessageContaining(message);
  }

  @Test
  void aValueIsNotScannedAgainAndBracesCanBeEscaped() {
    SecretText text = SecretText.parse("\\{{secret:a}} {{ secret: b }}", DefinitionException::new);
    assertThat(text.secrets()).containsExactly("b");
    assertThat(text.render(name -> "$1{{secret:c}}")).isEqualTo("{{secret:a}} $1{{secret:c}}");
  }
}
