package dev.toolrack.boot;

import dev.toolrack.Caller;
import dev.toolrack.Mode;
import dev.toolrack.Toolrack;
import dev.toolrack.mcp.McpSettings;
import dev.toolrack.mcp.servlet.McpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.security.Principal;
import java.util.Optional;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.boot.autoconfigure.condition.ConditionalOnWebApplication;
import org.springframework.boot.web.servlet.ServletRegistrationBean;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.event.ContextClosedEvent;

/** The MCP endpoint, behind the application's own authentication. */
@Configuration(proxyBeanMethods = false)
@ConditionalOnProperty("toolrack.mcp.enabled")
@ConditionalOnWebApplication(type = ConditionalOnWebApplication.Type.SERVLET)
class McpBeans {
  @Bean
  @ConditionalOnMissingBean
  McpServlet.Access toolrackMcpAccess(
      Toolrack rack,
      ToolrackProperties properties,
      ObjectProvider<CurrentCaller> current,
      ObjectProvider<CurrentTenant> tenants) {
    ToolrackProperties.Mcp mcp = properties.mcp();
    RequestViews views = new RequestViews(rack, tenants.getIfAvailable(), mcp.toolset());
    Mode mode = mcp.mode();
    CurrentCaller callers = current.getIfAvailable(() -> Caller::anonymous);
    return (request, response) -> {
      Caller caller = callerOf(request, callers);
      if (caller.equals(Caller.anonymous()) && !mcp.allowAnonymous()) {
        response.setStatus(HttpServletResponse.SC_UNAUTHORIZED);
        response.setHeader("WWW-Authenticate", "Bearer");
        return Optional.empty();
      }
      return views.of(caller).map(view -> mode == null ? view : view.withMode(mode));
    };
  }

  /** Without Spring Security, the container or a filter may know the user. */
  static Caller callerOf(HttpServletRequest request, CurrentCaller callers) {
    Caller caller = callers.get();
    Principal user = request.getUserPrincipal();
    return caller.equals(Caller.anonymous()) && user != null
        ? Caller.of(user.getName()).withPrincipal(user)
        : caller;
  }

  @Bean
  @ConditionalOnMissingBean(name = "toolrackMcpServlet")
  ServletRegistrationBean<McpServlet> toolrackMcpServlet(
      McpServlet.Access access,
      ObjectProvider<McpSettings> settings,
      ToolrackProperties properties,
      ConfigurableApplicationContext context) {
    McpServlet servlet = new McpServlet(access, settings.getIfAvailable(McpSettings::defaults));
    // This comes before the web server's graceful shutdown, which would wait for every open stream.
    context.addApplicationListener(
        event -> {
          if (event instanceof ContextClosedEvent closed
              && closed.getApplicationContext().equals(context)) {
            servlet.destroy();
          }
        });
    ServletRegistrationBean<McpServlet> registration =
        new ServletRegistrationBean<>(servlet, properties.mcp().path());
    registration.setLoadOnStartup(1);
    return registration;
  }
}
