package dev.toolrack.boot;

import dev.toolrack.Caller;
import dev.toolrack.ToolView;
import dev.toolrack.oauth.OAuth;
import dev.toolrack.oauth.SignInException;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Objects;
import java.util.Optional;

/** Finishes a sign-in for the user whom the application's own login has authenticated. */
final class CallbackServlet extends HttpServlet {
  private final transient OAuth oauth;
  private final transient CurrentCaller callers;
  private final transient RequestViews views;

  CallbackServlet(OAuth oauth, CurrentCaller callers, RequestViews views) {
    this.oauth = oauth;
    this.callers = callers;
    this.views = views;
  }

  @Override
  protected void doGet(HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    Caller caller = McpBeans.callerOf(request, callers);
    Optional<Caller> user =
        caller.equals(Caller.anonymous())
            ? Optional.empty()
            : views.of(caller).map(ToolView::caller);
    if (user.isEmpty()) {
      say(response, 403, "Log in to this application, and then load this page again.");
      return;
    }
    try {
      String secret =
          oauth.finish(Objects.requireNonNullElse(request.getQueryString(), ""), user.get());
      say(response, 200, "You are signed in to " + secret + ". You can close this page.");
    } catch (SignInException e) {
      say(response, 400, String.valueOf(e.getMessage()));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      say(response, 503, "The application is stopping. Ask for a new link.");
    }
  }

  private static void say(HttpServletResponse response, int status, String text)
      throws IOException {
    response.setStatus(status);
    response.setContentType("text/plain;charset=utf-8");
    response.setHeader("Cache-Control", "no-store");
    response.getWriter().print(text);
  }
}
