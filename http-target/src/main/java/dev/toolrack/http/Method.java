package dev.toolrack.http;

import dev.toolrack.Configuration;
import java.util.Arrays;
import java.util.Locale;

/** The request methods that a tool can use. */
enum Method {
  GET,
  HEAD,
  POST,
  PUT,
  PATCH,
  DELETE,
  OPTIONS,
  TRACE,
  QUERY,
  COPY,
  LINK,
  LOCK,
  MKCOL,
  MOVE,
  PROPFIND,
  PROPPATCH,
  PURGE,
  REPORT,
  SEARCH,
  UNLINK,
  UNLOCK;

  static Method parse(Configuration http) {
    String name = http.optionalString("method").orElse("GET").toUpperCase(Locale.ROOT);
    for (Method method : values()) {
      if (method.name().equals(name)) {
        return method;
      }
    }
    throw http.refuse("method", "must be one of " + Arrays.toString(values()) + ".");
  }

  boolean isIdempotent() {
    return this != POST && this != PATCH && this != LOCK && this != PURGE;
  }

  /** Whether the JDK sends the request again, unasked, if the connection drops before an answer. */
  boolean isResentByClient() {
    return this == GET || this == HEAD;
  }
}
