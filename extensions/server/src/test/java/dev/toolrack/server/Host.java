package dev.toolrack.server;

import dev.toolrack.Caller;
import dev.toolrack.Toolrack;
import dev.toolrack.mcp.McpSettings;
import dev.toolrack.mcp.servlet.McpServlet;
import jakarta.servlet.DispatcherType;
import jakarta.servlet.Filter;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.EnumSet;
import java.util.Optional;
import org.apache.catalina.Wrapper;
import org.apache.catalina.core.StandardContext;
import org.apache.catalina.startup.Tomcat;
import org.apache.tomcat.util.descriptor.web.FilterDef;
import org.apache.tomcat.util.descriptor.web.FilterMap;
import org.eclipse.jetty.ee10.servlet.ServletContextHandler;
import org.eclipse.jetty.server.Server;

/** The web servers that must keep one contract. Each serves the toolset {@code support}. */
enum Host {
  STANDALONE {
    @Override
    Running start(Toolrack rack, McpSettings settings, boolean keyed, Filter filter) {
      ToolrackServer.Builder builder = ToolrackServer.builder(rack).port(0).mcp(settings);
      ToolrackServer server = (keyed ? builder : builder.withoutAuthentication()).start();
      return new Running(server.uri().resolve("/mcp/support"), server, server);
    }
  },
  JETTY {
    @Override
    Running start(Toolrack rack, McpSettings settings, boolean keyed, Filter filter)
        throws Exception {
      McpServlet servlet = servlet(rack, settings, keyed);
      Server jetty = new Server(new InetSocketAddress(LOOPBACK, 0));
      ServletContextHandler context = new ServletContextHandler();
      context.addServlet(servlet, "/mcp/*").setAsyncSupported(true);
      if (filter != null) {
        context.addFilter(filter, "/*", EnumSet.of(DispatcherType.REQUEST)).setAsyncSupported(true);
      }
      jetty.setHandler(context);
      jetty.start();
      return new Running(jetty.getURI().resolve("/mcp/support"), servlet::destroy, jetty::stop);
    }
  },
  TOMCAT {
    @Override
    Running start(Toolrack rack, McpSettings settings, boolean keyed, Filter filter)
        throws Exception {
      McpServlet servlet = servlet(rack, settings, keyed);
      Tomcat tomcat = new Tomcat();
      tomcat.setSilent(true);
      tomcat.setBaseDir("target/tomcat");
      tomcat.setPort(0);
      tomcat.getConnector().setProperty("address", LOOPBACK);
      StandardContext context = (StandardContext) tomcat.addContext("", null);
      // These searches for leaks need --add-opens, and warn without it.
      context.setClearReferencesObjectStreamClassCaches(false);
      context.setClearReferencesRmiTargets(false);
      context.setClearReferencesThreadLocals(false);
      Wrapper wrapper = Tomcat.addServlet(context, "mcp", servlet);
      wrapper.setAsyncSupported(true);
      wrapper.setLoadOnStartup(1);
      context.addServletMappingDecoded("/mcp/*", "mcp");
      if (filter != null) {
        FilterDef definition = new FilterDef();
        definition.setFilterName("filter");
        definition.setFilter(filter);
        definition.setAsyncSupported("true");
        context.addFilterDef(definition);
        FilterMap mapping = new FilterMap();
        mapping.setFilterName("filter");
        mapping.addURLPattern("/*");
        context.addFilterMap(mapping);
      }
      tomcat.start();
      URI uri =
          URI.create(
              "http://" + LOOPBACK + ":" + tomcat.getConnector().getLocalPort() + "/mcp/support");
      return new Running(
          uri,
          servlet::destroy,
          () -> {
            tomcat.stop();
            tomcat.destroy();
          });
    }
  };

  private static final String LOOPBACK = "127.0.0.1";

  record Running(URI uri, AutoCloseable drain, AutoCloseable stop) implements AutoCloseable {
    @Override
    public void close() throws Exception {
      drain.close();
      stop.close();
    }
  }

  Running start(Toolrack rack, McpSettings settings) throws Exception {
    return start(rack, settings, false, null);
  }

  /** If it is keyed, the caller is the name of the API key. A filter is for servlets, or null. */
  abstract Running start(Toolrack rack, McpSettings settings, boolean keyed, Filter filter)
      throws Exception;

  private static McpServlet servlet(Toolrack rack, McpSettings settings, boolean keyed) {
    if (keyed) {
      ApiKeys keys = ApiKeys.of(rack);
      return new McpServlet(
          (request, response) ->
              keys.verify(request.getHeader("X-API-Key"))
                  .map(key -> rack.view("support").as(Caller.of(key.name()))),
          settings);
    }
    return new McpServlet((request, response) -> Optional.of(rack.view("support")), settings);
  }
}
