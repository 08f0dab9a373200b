package dev.toolrack.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.toolrack.Caller;
import dev.toolrack.Toolrack;
import dev.toolrack.oauth.OAuth;
import dev.toolrack.oauth.SignInException;
import dev.toolrack.oauth.TokenIssuer;
import io.vertx.core.http.Cookie;
import io.vertx.core.http.CookieSameSite;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import java.io.IOException;
import java.net.URI;
import java.security.SecureRandom;
import java.util.Base64;
import java.util.HexFormat;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Where a provider sends a browser back to. Only the user for whom a link was made may finish it,
 * so the browser must say who it is: by a header, by an API key in a form, or by logging in at the
 * issuer. The server keeps nothing between the steps, so any node can take any of them.
 */
final class SignInRoute {
  static final String CALLBACK = "/oauth/callback";
  private static final String LOGIN = "/oauth/login";
  private static final String COOKIE = "toolrack-sign-in";
  private static final Pattern COOKIE_VALUE =
      Pattern.compile("([0-9a-f]{64})\\.((?:[\\w-]{4})*+(?:[\\w-]{2,3})?)");
  private static final int MAX_FORM_BYTES = 1024;
  private static final SecureRandom RANDOM = new SecureRandom();

  private final Toolrack rack;
  private final OAuth oauth;
  private final @Nullable TokenIssuer issuer;
  private final @Nullable TokenGate tokens;
  private final Function<HttpServerRequest, URI> publicUrl;
  private final BlockingSteps steps;

  SignInRoute(
      Toolrack rack,
      OAuth oauth,
      @Nullable TokenIssuer issuer,
      @Nullable TokenGate tokens,
      Function<HttpServerRequest, URI> publicUrl) {
    this.rack = rack;
    this.oauth = oauth;
    this.issuer = issuer;
    this.tokens = tokens;
    this.publicUrl = publicUrl;
    this.steps = new BlockingSteps("toolrack-sign-ins", 100);
  }

  static boolean serves(String path) {
    return path.equals(CALLBACK) || path.equals(LOGIN);
  }

  void serve(HttpServerRequest request, String path) {
    String query = Objects.requireNonNullElse(request.query(), "");
    URI server = publicUrl.apply(request);
    String presented = RequestGate.presented(request);
    if (path.equals(CALLBACK) && request.method().equals(HttpMethod.POST)) {
      readKey(request, key -> answer(request, () -> finish(query, TenantGate.verify(rack, key))));
    } else if (!request.method().equals(HttpMethod.GET)) {
      throw new StatusException(405, "This is a page for a browser.");
    } else if (path.equals(LOGIN)) {
      Cookie cookie = request.getCookie(COOKIE);
      request.response().addCookie(cookie(server, "").setMaxAge(0));
      answer(request, () -> afterLogin(query, cookie == null ? "" : cookie.getValue(), server));
    } else if (presented != null) {
      answer(request, () -> finish(query, callerOf(presented, server)));
    } else {
      byte[] random = new byte[32];
      RANDOM.nextBytes(random);
      String proof = HexFormat.of().formatHex(random);
      if (issuer != null) {
        request
            .response()
            .addCookie(
                cookie(
                    server,
                    proof
                        + "."
                        + Base64.getUrlEncoder()
                            .withoutPadding()
                            .encodeToString(query.getBytes(UTF_8))));
      }
      answer(
          request,
          () ->
              SignInPage.askingWho(
                  issuer == null
                      ? null
                      : issuer.loginLink(server.resolve(LOGIN), proof).orElse(null)));
    }
  }

  private static Cookie cookie(URI server, String value) {
    return Cookie.cookie(COOKIE, value)
        .setPath(LOGIN)
        .setMaxAge(900)
        .setHttpOnly(true)
        .setSecure(server.getScheme().equals("https"))
        .setSameSite(CookieSameSite.LAX);
  }

  private static void readKey(HttpServerRequest request, Consumer<String> then) {
    String length = request.getHeader(HttpHeaders.CONTENT_LENGTH);
    if (length == null || Long.parseLong(length) > MAX_FORM_BYTES) {
      throw new StatusException(413, "Send only the form of the page.");
    }
    request
        .setExpectMultipart(true)
        .end()
        .onSuccess(
            ended -> {
              try {
                then.accept(
                    Objects.requireNonNullElse(request.getFormAttribute("key"), "").strip());
              } catch (StatusException e) {
                e.send(request);
              }
            });
  }

  private Caller callerOf(String presented, URI server) {
    return tokens == null || ApiKeys.isKey(presented)
        ? TenantGate.verify(rack, presented)
        : tokens.callerOf(presented, server);
  }

  private SignInPage afterLogin(String query, String cookie, URI server)
      throws IOException, InterruptedException {
    Matcher parts = COOKIE_VALUE.matcher(cookie);
    if (issuer == null || tokens == null || !parts.matches()) {
      throw new StatusException(
          400, "This login was begun in another browser, or too long ago. Ask for a new link.");
    }
    String token = issuer.login(query, server.resolve(LOGIN), parts.group(1));
    return finish(
        new String(Base64.getUrlDecoder().decode(parts.group(2)), UTF_8),
        tokens.callerOf(token, server));
  }

  private SignInPage finish(String query, Caller user) throws InterruptedException {
    return SignInPage.saying(
        200, "You are signed in to " + oauth.finish(query, user) + ". You can close this page.");
  }

  private void answer(HttpServerRequest request, Callable<SignInPage> step) {
    steps.run(
        request,
        () -> {
          try {
            return step.call();
          } catch (SignInException e) {
            return SignInPage.saying(400, String.valueOf(e.getMessage()));
          } catch (StatusException e) {
            return SignInPage.saying(
                e.status() == 401 ? 403 : e.status(), String.valueOf(e.getMessage()));
          } catch (IOException e) {
            return SignInPage.saying(
                503, "The issuer cannot be reached. Load this page again shortly.");
          }
        },
        page -> page.send(request.response()));
  }

  void close() {
    steps.close();
  }
}
