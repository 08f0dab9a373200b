package dev.toolrack.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.toolrack.Caller;
import dev.toolrack.Execution;
import dev.toolrack.Tool;
import dev.toolrack.ToolResult;
import dev.toolrack.Toolrack;
import dev.toolrack.json.Json;
import dev.toolrack.mcp.McpSettings;
import dev.toolrack.mcp.McpStdio;
import dev.toolrack.mcp.servlet.McpServlet;
import jakarta.servlet.DispatcherType;
import jakarta.servlet.Filter;
import jakarta.servlet.ServletContext;
import jakarta.servlet.ServletContextEvent;
import jakarta.servlet.ServletContextListener;
import jakarta.servlet.ServletRegistration;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletRequestWrapper;
import java.io.OutputStream;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.eclipse.jetty.ee10.servlet.FilterHolder;
import org.eclipse.jetty.ee10.servlet.ServletContextHandler;
import org.eclipse.jetty.server.Server;
import org.junit.jupiter.api.Test;

/** Runs the code of docs/mcp.md and docs/server.md. */
class McpManualTest {
  public static void main(String[] arguments) {
    try (Toolrack rack = Toolrack.builder().build()) {
      rack.tools().register(Tool.builder("greet").build(), call -> ToolResult.text("Hello"));
      McpStdio.serve(rack.view()); // returns when the client closes the input
    }
  }

  @Test
  void stdio() throws Exception {
    List<String> command = new ArrayList<>(Shop.command());
    command.set(command.size() - 1, McpManualTest.class.getName());
    Process process = new ProcessBuilder(command).start();
    try {
      try (OutputStream in = process.getOutputStream()) {
        for (String line :
            List.of(
                "{'jsonrpc':'2.0','id':1,'method':'initialize','params':{'protocolVersion':'2025-11-25'}}",
                "{'jsonrpc':'2.0','id':2,'method':'tools/call','params':{'name':'greet'}}")) {
          in.write((Raw.json(line) + "\n").getBytes(UTF_8));
        }
      }
      assertThat(
              process
                  .inputReader(UTF_8)
                  .lines()
                  .map(line -> Json.parse(line).at("/result/content/0/text").asText()))
          .containsExactly("", "Hello");
    } finally {
      process.destroyForcibly();
    }
  }

  private static void install(Toolrack rack, ServletContext context) {
    McpServlet servlet =
        new McpServlet(
            (request, response) ->
                Optional.ofNullable(request.getRemoteUser())
                    .map(user -> rack.view("support").as(Caller.of(user))));
    ServletRegistration.Dynamic registration = context.addServlet("mcp", servlet);
    registration.setAsyncSupported(true);
    registration.setLoadOnStartup(1);
    registration.addMapping("/mcp");
  }

  @Test
  void servlet() throws Exception {
    Filter login =
        (request, response, chain) ->
            chain.doFilter(
                new HttpServletRequestWrapper((HttpServletRequest) request) {
                  @Override
                  public String getRemoteUser() {
                    return getHeader("X-User");
                  }
                },
                response);
    Server jetty = new Server(new InetSocketAddress("127.0.0.1", 0));
    try (Shop shop = new Shop()) {
      ServletContextHandler handler = new ServletContextHandler();
      FilterHolder filter = new FilterHolder(login);
      filter.setAsyncSupported(true);
      handler.addFilter(filter, "/*", EnumSet.of(DispatcherType.REQUEST));
      handler.addEventListener(
          new ServletContextListener() {
            @Override
            public void contextInitialized(ServletContextEvent event) {
              install(shop.rack, event.getServletContext());
            }
          });
      jetty.setHandler(handler);
      jetty.start();
      URI uri = jetty.getURI().resolve("/mcp");

      assertThat(Raw.call(uri, "whoami", "{}").statusOnly()).isEqualTo(403);
      assertThat(Raw.call(uri, "whoami", "{}").with("X-User", "ann").text()).startsWith("ann ");
      assertThat(shop.rack.executions().list())
          .extracting(Execution::caller)
          .containsExactly("ann");
    } finally {
      jetty.stop();
    }
  }

  /** Sends the body of a page's curl example, with the headers that curl would. */
  private static JsonNode curlExample(String page, URI endpoint, String key) throws Exception {
    Matcher body =
        Pattern.compile("-d '([^']+)'").matcher(Files.readString(Path.of("../../docs", page)));
    assertThat(body.find()).isTrue();
    return new Raw(endpoint, body.group(1))
        .with("Accept", "*/*")
        .with("X-API-Key", key)
        .answer(200);
  }

  @Test
  void serverAndSettings() throws Exception {
    try (Shop shop = new Shop()) {
      Toolrack rack = shop.rack;
      int port = 0;

      rack.toolsets().add("support", "lookup_order");
      String key = ApiKeys.of(rack).create("help-desk", List.of("support")); // shown only now
      ToolrackServer server = ToolrackServer.builder(rack).port(port).start();
      URI endpoint = server.uri().resolve("/mcp/support");

      try (server) {
        assertThat(
                curlExample("server.md", endpoint, key)
                    .at("/result/tools")
                    .findValuesAsText("name"))
            .contains("lookup_order");
        assertThat(curlExample("mcp.md", endpoint, key).at("/result/content/0/text").asText())
            .contains("A-17 shipped");
        assertThat(Raw.call(endpoint, "whoami", "{}").with("Authorization", "Bearer " + key).text())
            .startsWith("help-desk ");
      }

      McpSettings settings =
          McpSettings.builder()
              .serverInfo("shop", "2.1.0")
              .instructions("Look an order up before you change it.")
              .drainTimeout(Duration.ofSeconds(10))
              .build();

      try (Host.Running running = Host.STANDALONE.start(rack, settings)) {
        assertThat(Raw.stateless(running.uri(), "server/discover", "").answer(200).toString())
            .contains("\"shop\"", "2.1.0", "Look an order up");
      }
    }
  }
}
