package dev.toolrack.mcp.servlet;

import static java.util.Objects.requireNonNull;

import dev.toolrack.ToolView;
import dev.toolrack.mcp.McpEndpoint;
import dev.toolrack.mcp.McpSettings;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Optional;

/**
 * Serves MCP in a host's own web server, behind the host's own authentication. It and every filter
 * before it must be registered as supporting asynchronous requests.
 *
 * <p>Tools run on threads of this servlet, not the request's, so pass who is calling as a {@link
 * dev.toolrack.Caller} and not in a thread local.
 */
@SuppressWarnings("exports") // Requiring the servlet API transitively would force it on every user.
public final class McpServlet extends HttpServlet {
  /** Decides what a request may use. It runs on the container's thread, for every request. */
  @FunctionalInterface
  public interface Access {
    /**
     * Returns the view for a request, such as {@code rack.view(toolset).as(Caller.of(user))}.
     *
     * @return empty to refuse it, with the error status set on {@code response}, or else with 403
     */
    Optional<ToolView> viewFor(HttpServletRequest request, HttpServletResponse response)
        throws IOException;
  }

  private final Access access;
  private final McpSettings settings;
  private final McpEndpoint endpoint;

  /** Makes a servlet with the default settings. */
  public McpServlet(Access access) {
    this(access, McpSettings.defaults());
  }

  /** Makes a servlet. */
  public McpServlet(Access access, McpSettings settings) {
    this.access = requireNonNull(access, "access");
    this.settings = settings;
    this.endpoint = McpEndpoint.create(settings);
  }

  @Override
  protected void service(HttpServletRequest request, HttpServletResponse response)
      throws IOException, ServletException {
    if (!request.isAsyncSupported()) {
      throw new ServletException(
          "Register McpServlet, and every filter before it, with setAsyncSupported(true).");
    }
    Optional<ToolView> view = access.viewFor(request, response);
    if (view.isEmpty()) {
      if (!response.isCommitted() && response.getStatus() == HttpServletResponse.SC_OK) {
        response.setStatus(HttpServletResponse.SC_FORBIDDEN);
      }
      return;
    }
    new ServletBody(request, response, endpoint, view.get(), settings.maxMessageBytes()).read();
  }

  /**
   * Drains, as {@link McpEndpoint#close()} does. The container calls this, but most close their
   * connections first, so call it yourself beforehand if running calls should get their answers.
   */
  @Override
  public void destroy() {
    endpoint.close();
  }
}
