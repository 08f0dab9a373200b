package dev.toolrack.server;

import io.vertx.core.http.HttpServerResponse;
import java.net.URI;
import org.jspecify.annotations.Nullable;

/** A page that a person sees at the end of a sign-in. */
record SignInPage(int status, String html) {
  static SignInPage saying(int status, String text) {
    return new SignInPage(status, "<p>" + escaped(text) + "</p>");
  }

  /** The form posts to the page's own URL, and so keeps the provider's answer. */
  static SignInPage askingWho(@Nullable URI login) {
    return new SignInPage(
        200,
        "<p>To finish, show that you are the user who asked for this sign-in.</p>"
            + (login == null
                ? ""
                : "<p><a href=\""
                    + escaped(login.toString())
                    + "\">Continue with your account</a></p>")
            + """
            <form method="post"><label>Your API key for this server
            <input type="password" name="key" required></label> <button>Finish</button></form>
            """);
  }

  private static String escaped(String text) {
    return text.replace("&", "&amp;")
        .replace("<", "&lt;")
        .replace(">", "&gt;")
        .replace("\"", "&quot;");
  }

  void send(HttpServerResponse response) {
    response
        .setStatusCode(status)
        .putHeader("Content-Type", "text/html; charset=utf-8")
        .putHeader("Cache-Control", "no-store")
        .putHeader("Referrer-Policy", "no-referrer")
        .putHeader(
            "Content-Security-Policy",
            "default-src 'none'; form-action 'self'; frame-ancestors 'none'")
        .end(
            "<!doctype html><html lang=\"en\"><meta name=\"viewport\" content=\"width=device-width\"><title>Sign in</title>"
                + html);
  }
}
