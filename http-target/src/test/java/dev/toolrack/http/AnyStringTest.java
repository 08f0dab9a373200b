package dev.toolrack.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.toolrack.Configuration;
import dev.toolrack.Tool;
import dev.toolrack.ToolResult;
import dev.toolrack.Verdict;
import dev.toolrack.http.WireServer.Received;
import dev.toolrack.json.Json;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.URI;
import java.net.URLDecoder;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import javax.xml.parsers.DocumentBuilderFactory;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.Provide;
import net.jqwik.api.Tag;
import net.jqwik.api.Tuple;
import org.assertj.core.api.ThrowingConsumer;
import org.w3c.dom.Element;

/**
 * Any string, in any place, arrives as itself in a request of the same structure, or is refused.
 * Each property also says which strings are refused, and reads the request with a parser that the
 * templates do not use.
 */
@PropertyDefaults(tries = 300)
@Tag("slow")
class AnyStringTest implements AutoCloseable {
  private static final String SEED = "1729";
  private static final ObjectMapper MAPPER = new ObjectMapper();

  private final Rig rig = new Rig();
  private boolean registered;

  @Provide
  Arbitrary<String> anyString() {
    Arbitrary<String> syntax =
        Arbitraries.of(
            ".",
            "..",
            "/",
            "\\",
            "?",
            "#",
            "&",
            "=",
            "+",
            " ",
            ";",
            ":",
            "@",
            ",",
            "-",
            "%",
            "%2e",
            "%20",
            "\"",
            "'",
            "\r\n",
            "\t",
            "\0",
            "{{v}}",
            "{{secret:k}}",
            "}",
            "\",\"x\":\"",
            "<b>",
            "</a>",
            "]]",
            "&amp;",
            "<!--",
            "é",
            "😀",
            "$1",
            "null");
    Arbitrary<String> word = Arbitraries.strings().alpha().numeric().ofMaxLength(40);
    Arbitrary<String> anyChar =
        Arbitraries.integers().between(0, 0xFFFF).map(c -> String.valueOf((char) (int) c));
    Arbitrary<String> surrogate = Arbitraries.of(0xD800, 0xDFFF).map(Character::toString);
    Arbitrary<String> piece =
        Arbitraries.frequencyOf(
            Tuple.of(20, syntax), Tuple.of(12, word), Tuple.of(6, anyChar), Tuple.of(1, surrogate));
    return piece.list().ofMaxSize(5).map(pieces -> String.join("", pieces));
  }

  @Property(seed = SEED)
  void hostLabel(@ForAll("anyString") String value) {
    once(this::registerUrlRenderer);

    ToolResult result = rig.callWith("v", value);

    if (value.matches("\\p{Alnum}([\\p{Alnum}-]{0,61}\\p{Alnum})?")) {
      assertThat(result.text()).isEqualTo("https://" + value + ".shop.example:8443/a");
      assertThat(URI.create(result.text()).getHost()).isEqualTo(value + ".shop.example");
    } else {
      assertThat(result.verdict()).isEqualTo(Verdict.INVALID_ARGUMENTS);
    }
  }

  @Property(seed = SEED)
  void pathSegment(@ForAll("anyString") String value) {
    once(() -> rig.get("$url/a/{{v}}/z?k=1", "v"));

    check(
        value,
        !List.of("", ".", "..").contains(value),
        request -> {
          URI target = URI.create(request.target()).normalize();
          assertThat(target.getRawPath()).matches("/a/[^/;]+/z");
          assertThat(target.getPath()).isEqualTo("/a/" + value + "/z");
          assertThat(target.getRawQuery()).isEqualTo("k=1");
        });
  }

  @Property(seed = SEED)
  void queryValue(@ForAll("anyString") String value) {
    once(() -> rig.get("$url/a?v={{v}}&w=x{{v}}y", "v"));

    check(value, true, request -> assertPairs(URI.create(request.target()).getRawQuery(), value));
  }

  @Property(seed = SEED)
  void headerValue(@ForAll("anyString") String value) {
    once(() -> rig.tool("{'method':'PUT','url':'$url','headers':{'X-V':'{{v}}'}}", "v"));

    check(
        value,
        value.matches("(?! )[ -~]*(?<! )"),
        request -> {
          assertThat(request.header("X-V")).containsExactly(value);
          assertThat(request.headerNames())
              .containsExactlyInAnyOrder(
                  "Host", "Accept", "User-Agent", "Accept-Encoding", "Content-Length", "X-V");
        });
  }

  @Property(seed = SEED)
  void basicAuthUsername(@ForAll("anyString") String value) {
    once(() -> rig.tool("{'url':'$url','basicAuth':{'username':'{{v}}','password':'p'}}", "v"));

    check(
        value,
        !value.contains(":"),
        request -> {
          String token = request.header("Authorization").get(0).substring("Basic ".length());
          assertThat(new String(Base64.getDecoder().decode(token), UTF_8)).isEqualTo(value + ":p");
        });
  }

  @Property(seed = SEED)
  void jsonText(@ForAll("anyString") String value) {
    once(() -> rig.post(null, Rig.json("{'a':'{{v}}','b':[{{v}}],'c':'x{{v}}y'}"), "v"));

    check(value, true, request -> assertJson(request, value));
  }

  @Property(seed = SEED)
  void jsonValue(@ForAll("anyString") String value) {
    String body = "{'a':'{{v}}','b':['{{v}}'],'c':'x{{v}}y'}";
    once(() -> rig.tool("{'method':'POST','url':'$url','body':" + body + "}", "v"));

    check(value, true, request -> assertJson(request, value));
  }

  @Property(seed = SEED)
  void formValue(@ForAll("anyString") String value) {
    once(() -> rig.post("application/x-www-form-urlencoded", "v={{v}}&w=x{{v}}y", "v"));

    check(value, true, request -> assertPairs(request.body(), value));
  }

  @Property(seed = SEED)
  void xmlTextAndAttribute(@ForAll("anyString") String value) {
    once(() -> rig.post("application/xml", "<a b=\"{{v}}\" c='{{v}}'>{{v}}></a>", "v"));

    check(
        value,
        value.matches("[^\\x00-\\x08\\x0B\\x0C\\x0E-\\x1F\\x{FFFE}\\x{FFFF}]*"),
        request -> {
          Element root =
              DocumentBuilderFactory.newDefaultInstance()
                  .newDocumentBuilder()
                  .parse(new ByteArrayInputStream(request.bytes()))
                  .getDocumentElement();
          assertThat(root.getAttributes().getLength()).isEqualTo(2);
          assertThat(root.getChildNodes().getLength()).isEqualTo(1);
          assertThat(List.of(root.getAttribute("b"), root.getAttribute("c"), root.getTextContent()))
              .containsExactly(value, value, value + ">");
        });
  }

  @Property(seed = SEED)
  void plainText(@ForAll("anyString") String value) {
    once(() -> rig.post("text/plain", "x{{v}}y", "v"));

    check(value, true, request -> assertThat(request.body()).isEqualTo("x" + value + "y"));
  }

  private void check(String value, boolean fits, ThrowingConsumer<Received> arrivedWhole) {
    ToolResult result = rig.callWith("v", value);
    if (fits && UTF_8.newEncoder().canEncode(value)) {
      arrivedWhole.accept(rig.sent(result));
    } else {
      rig.assertNothingSent(result, Verdict.INVALID_ARGUMENTS, "v");
    }
  }

  private static void assertPairs(String encoded, String value) {
    assertThat(
            Arrays.stream(encoded.split("[&=;]", -1)).map(text -> URLDecoder.decode(text, UTF_8)))
        .containsExactly("v", value, "w", "x" + value + "y");
  }

  private static void assertJson(Received request, String value) throws IOException {
    assertThat(MAPPER.readValue(request.bytes(), Object.class))
        .isEqualTo(Map.of("a", value, "b", List.of(value), "c", "x" + value + "y"));
  }

  /** Registers a Java tool that returns the URL, since no such host can be called. */
  private void registerUrlRenderer() {
    ObjectNode definition = rig.definition("{'url':'https://{{v}}.shop.example:8443/a'}", "v");
    Tool http = Tool.fromJson(Json.write(definition));
    RequestTemplate template =
        RequestTemplate.parse(
            Configuration.of(http),
            TemplateScope.parse(Configuration.of(http), http.inputSchema()));
    definition.remove(List.of("type", "configuration"));
    rig.rack
        .tools()
        .register(
            Tool.fromJson(Json.write(definition)),
            call ->
                ToolResult.text(
                    template.render(new PlaceholderValues(call, false)).uri().toString()));
  }

  private void once(Runnable registration) {
    if (!registered) {
      registration.run();
      registered = true;
    }
  }

  @Override
  public void close() throws IOException {
    rig.close();
  }
}
