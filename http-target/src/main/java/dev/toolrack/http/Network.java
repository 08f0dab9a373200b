package dev.toolrack.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodySubscribers;
import java.util.Base64;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What the tools of one target share.
 *
 * @param proxyCredentials gives {@code user:password} for the proxy of a URL, or null
 */
record Network(
    SharedClient client, HostRules rules, Function<URI, @Nullable String> proxyCredentials) {
  private static final int MAX_SMALL_ANSWER = 1 << 20;

  /**
   * Returns the {@code Proxy-Authorization} for a URL, or null. It is sent without a challenge.
   * With an {@code Authenticator}, the JDK would drop a tool's own {@code Authorization} header.
   */
  @Nullable String proxyAuthorization(URI url, Consumer<String> conceal) {
    String credentials = proxyCredentials.apply(url);
    if (credentials == null || !rules.isProxied(url)) {
      return null;
    }
    String token = Base64.getEncoder().encodeToString(credentials.getBytes(UTF_8));
    conceal.accept(token);
    return "Basic " + token;
  }

  /** Returns a request that is no tool's, unless the rules refuse it. */
  HttpRequest checked(HttpRequest.Builder request, HostRules within) {
    HttpRequest plain = request.build();
    within.check(plain.uri());
    String authorization = proxyAuthorization(plain.uri(), token -> {});
    return authorization == null
        ? plain
        : request.setHeader("Proxy-Authorization", authorization).build();
  }

  HttpResponse<String> send(HttpRequest.Builder request, HostRules within)
      throws IOException, InterruptedException {
    HttpRequest whole = checked(request, within);
    ByteArrayOutputStream body = new ByteArrayOutputStream();
    CompletableFuture<HttpResponse<String>> answer =
        client
            .get()
            .sendAsync(
                whole,
                info ->
                    BodySubscribers.mapping(
                        BodySubscribers.ofByteArrayConsumer(
                            chunk -> {
                              chunk.ifPresent(body::writeBytes);
                              if (body.size() > MAX_SMALL_ANSWER) {
                                throw new IllegalStateException("the answer is over 1 MiB");
                              }
                            }),
                        end -> body.toString(UTF_8)));
    try {
      // The request's own timeout ends with the headers.
      return answer.get(whole.timeout().orElseThrow().toNanos(), TimeUnit.NANOSECONDS);
    } catch (ExecutionException | TimeoutException e) {
      throw new IOException("no whole answer came"); // The JDK's exceptions quote URLs and headers.
    } finally {
      answer.cancel(true);
    }
  }
}
