package dev.toolrack.providers;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.toolrack.Connector;
import dev.toolrack.InputSchema;
import dev.toolrack.Parameter;
import dev.toolrack.Tool;
import dev.toolrack.Toolrack;
import dev.toolrack.Violation;
import dev.toolrack.http.HttpTarget;
import dev.toolrack.js.JavaScriptTarget;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;

/** A rack with an HTTP tool in a connector and a JavaScript tool, for the frameworks' tests. */
public final class Shop implements AutoCloseable {
  public final Toolrack rack =
      Toolrack.builder().target(HttpTarget.create()).target(JavaScriptTarget.create()).build();
  public final List<String> requests = new CopyOnWriteArrayList<>();
  private final HttpServer server;

  public Shop() throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getByName("127.0.0.1"), 0), 0);
    server.createContext(
        "/",
        exchange -> {
          try (exchange) {
            requests.add(exchange.getRequestURI().toString());
            exchange.sendResponseHeaders(200, 0);
            exchange.getResponseBody().write("shipped".getBytes(UTF_8));
          }
        });
    server.start();
    String url =
        "http://127.0.0.1:" + server.getAddress().getPort() + "/{{caller:id}}/orders/{{order-id}}";
    Tool order =
        Tool.builder("lookup_order")
            .inputSchema(InputSchema.builder().required("order-id", Parameter.string()).build())
            .target("http", Map.of("url", url))
            .build();
    rack.connectors().register(Connector.of("Shop API", List.of(order)));
    rack.tools()
        .register(
            Tool.builder("weigh")
                .description("Adds up the weight of a parcel and what is in it.")
                .inputSchema(
                    InputSchema.fromJson(
                        Replies.json(
                            "{'type':'object','properties':{'parcel':{'$ref':'#/$defs/parcel'},'tare':{'$ref':'#/$defs/kg'}},'required':['parcel'],"
                                + "'$defs':{'kg':{'type':'number','minimum':0},'parcel':{'type':'object','properties':{'kg':{'$ref':'#/$defs/kg'},'inside':{'$ref':'#/$defs/parcel'}}}}}")))
                .target(
                    "javascript",
                    Map.of(
                        "code",
                        "const kg = p => p ? p.kg + kg(p.inside) : 0; return {kg: kg(args.parcel)};"))
                .build());
    rack.toolsets().addConnector("support", "shop-api");
    rack.toolsets().add("support", "weigh");
  }

  /** Checks that a schema, as a framework sends it, still says all that the tool's own does. */
  public static void assertIsTheSchemaOfWeigh(String sent) {
    InputSchema schema = InputSchema.fromJson(sent);
    assertThat(schema.validate("{\"parcel\":{\"inside\":{\"kg\":1}},\"tare\":0}")).isEmpty();
    assertThat(schema.validate("{\"parcel\":{\"inside\":{\"inside\":{\"kg\":-1}}},\"tare\":-1}"))
        .map(Violation::path)
        .containsExactly("parcel.inside.inside.kg", "tare");
  }

  @Override
  public void close() {
    server.stop(0);
    rack.close();
  }
}
