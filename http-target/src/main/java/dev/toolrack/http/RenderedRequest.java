package dev.toolrack.http;

import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A request that is ready to be sent. It holds secrets. */
record RenderedRequest(
    Method method, URI uri, Map<String, String> headers, BodyTemplate.@Nullable Body body) {

  /** Returns the same request for another URL. */
  RenderedRequest movedTo(URI location) {
    return new RenderedRequest(method, location, headers, body);
  }

  /** Adds the headers that the tool does not set itself. */
  RenderedRequest withDefaults(Map<String, String> more) {
    if (more.isEmpty()) {
      return this;
    }
    Map<String, String> all = new LinkedHashMap<>(headers);
    more.forEach(
        (name, value) -> {
          if (headers.keySet().stream().noneMatch(name::equalsIgnoreCase)) {
            all.put(name, value);
          }
        });
    return new RenderedRequest(method, uri, all, body);
  }

  /** Returns a GET for another URL, without the body and the headers that describe it. */
  RenderedRequest asGetOf(URI location) {
    Map<String, String> kept = new LinkedHashMap<>(headers);
    kept.keySet().removeIf(name -> name.regionMatches(true, 0, "Content-", 0, 8));
    return new RenderedRequest(Method.GET, location, kept, null);
  }

  /** Returns a request for another origin, which has nothing of this one but its method. */
  RenderedRequest bareAt(URI location) {
    return new RenderedRequest(method, location, DefaultHeaders.ALL, null);
  }

  HttpRequest toHttpRequest(Duration timeout, @Nullable String proxyAuthorization) {
    HttpRequest.Builder request = HttpRequest.newBuilder(uri).timeout(timeout);
    headers.forEach(request::header);
    if (proxyAuthorization != null) {
      request.setHeader("Proxy-Authorization", proxyAuthorization);
    }
    if (body != null) {
      request.header("Content-Type", body.contentType);
      request.method(method.name(), BodyPublishers.ofByteArray(body.bytes));
    } else if (method != Method.GET) {
      request.method(method.name(), BodyPublishers.noBody());
    }
    return request.build();
  }

  @Override
  public String toString() {
    return method + " request";
  }
}
