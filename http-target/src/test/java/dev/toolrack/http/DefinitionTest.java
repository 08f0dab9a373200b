package dev.toolrack.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.toolrack.DefinitionException;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DefinitionTest {
  @AutoClose private final Rig rig = new Rig();

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          $url/{{orderid}}                        | Did you mean order_id?
          $url/{{unheard}}                        | Declare it in inputSchema
          $url/{{env:HOME}}                       | {{caller:name}}
          $url/{{secret: }}                       | {{secret:name}}
          $url/{{}}                               | not a parameter
          $url/{{order_id                         | Close it with }}
          $url/a#top                              | %23
          $url/a/../b                             | Write the path
          $url/?{{order_id}}=1                    | Write names out
          /orders                                 | must start with https://
          ftp://shop.example                      | must start with https://
          {{order_id}}/x                          | must start with https://
          {{secret:base}}{{order_id}}             | must start with https://
          https://ann:pw@shop.example             | basicAuth
          https:///orders                         | valid host
          https://my_shop.example                 | valid host
          https://shop.example:99999              | valid host
          https://{{order_id}}                    | fixed domain
          https://{{order_id}}.example            | fixed domain
          https://{{order_id}}shop.example        | fixed domain
          https://shop.example{{order_id}}        | fixed domain
          https://shop.example:{{order_id}}       | fixed domain
          https://{{order_id}}.0.0.1              | fixed domain
          https://{{secret:k}}.shop.example       | whole URL
          """)
  void brokenUrlIsRefused(String url, String fix) {
    assertRefused(() -> rig.get(url, "order_id"), "url", fix);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          'header':{}                                     | header       | headers
          'method':'FETCH'                                | method       | GET
          'body':{}                                       | method       | State the method
          'timeoutMs':0                                   | timeoutMs    | 1
          'retries':11                                    | retries      | 10
          'method':'POST','retries':1                     | retries      | idempotent-write
          'headers':{'X A':'1'}                           | X A          | header name
          'headers':{'X-A':'café'}                        | X-A          | Encode it
          'headers':{'X-A':'1','x-a':'2'}                 | x-a          | Keep one
          'headers':{'X-A':'{{w}}'}                       | X-A          | not a parameter
          'headers':{'Content-Type':'{{v}}'}              | Content-Type | without placeholders
          'basicAuth':{'username':'a:b'}                  | username     | password field
          'basicAuth':{'username':'a'},'headers':{'authorization':'b'} | basicAuth | Keep one
          'method':'PUT','body':{'{{v}}':1}               | body         | Write names out
          'method':'PUT','body':{},'headers':{'Content-Type':'text/plain'} | body | must be a string
          """)
  void brokenFieldIsRefused(String fields, String field, String fix) {
    assertRefused(() -> rig.tool("{'url':'$url'," + fields + "}", "v"), field, fix);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"Host", "connection", "Content-Length", "Expect", "Upgrade", "Transfer-Encoding"})
  void headerThatFramesTheRequestIsRefused(String name) {
    assertRefused(
        () -> rig.tool("{'url':'$url','headers':{'" + name + "':'1'}}"), name, "Remove it");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          application/json                  | {"a": {{v}}           | not JSON
          application/json                  | {"a": 1{{v}}}         | not JSON
          application/json                  | {"a": "\\\\{{v}}"}    | not JSON
          application/json                  | {"a": "\\u00{{v}}"}   | not JSON
          application/json                  | {"a": 1, "a": {{v}}}  | not JSON
          application/json                  | { {{v}}: 1}           | Write names out
          text/csv                          | a,{{v}}               | text/plain
          multipart/form-data               | {{v}}                 | multipart
          text/plain; charset=ISO-8859-1    | {{v}}                 | UTF-8
          application/x-www-form-urlencoded | {{v}}                 | Write names out
          application/xml                   | <{{v}}/>              | element text
          application/xml                   | <a b={{v}}/>          | element text
          application/xml                   | <a b=">" {{v}}/>      | element text
          application/xml                   | <a><![CDATA[>{{v}}]]></a> | element text
          application/xml                   | <a><!-- > {{v}} --></a>   | element text
          application/xml                   | <?pi {{v}}?><a/>      | element text
          application/xml                   | <a>&{{v}};</a>        | element text
          """)
  void brokenBodyIsRefused(String contentType, String body, String fix) {
    assertRefused(() -> rig.post(contentType, body, "v"), "body", fix);
  }

  private void assertRefused(ThrowingCallable registration, String field, String fix) {
    assertThatThrownBy(registration)
        .isInstanceOf(DefinitionException.class)
        .hasMessageContainingAll("tool1", field, fix);
    assertThat(rig.rack.view().list()).isEmpty();
  }
}
