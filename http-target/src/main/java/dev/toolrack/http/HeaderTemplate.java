package dev.toolrack.http;

import org.jspecify.annotations.Nullable;

/** One request header. */
interface HeaderTemplate {

  String name();

  /** Returns the value, or null if the header is left out of this call. */
  @Nullable String render(PlaceholderValues values);
}
