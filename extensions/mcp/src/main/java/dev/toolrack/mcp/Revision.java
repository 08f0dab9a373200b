package dev.toolrack.mcp;

import static java.util.stream.Collectors.joining;

import java.util.Arrays;
import java.util.Map;
import java.util.stream.Collectors;

/** The revisions of the protocol that are served, newest first. */
enum Revision {
  V2026_07_28("2026-07-28"),
  V2025_11_25("2025-11-25"),
  V2025_06_18("2025-06-18"),
  V2025_03_26("2025-03-26"),
  V2024_11_05("2024-11-05");

  static final String ALL_AS_JSON =
      Arrays.stream(values())
          .map(revision -> MessageWriter.quote(revision.date))
          .collect(joining(",", "[", "]"));

  private static final Map<String, Revision> BY_DATE =
      Arrays.stream(values())
          .collect(Collectors.toUnmodifiableMap(Revision::date, revision -> revision));

  private final String date;

  Revision(String date) {
    this.date = date;
  }

  static Revision of(String date) {
    Revision revision = BY_DATE.get(date);
    if (revision == null) {
      throw RpcException.unsupportedVersion(date);
    }
    return revision;
  }

  /** Answers {@code initialize}: the client's revision, or else the newest that has a handshake. */
  static Revision negotiate(String date) {
    Revision revision = BY_DATE.get(date);
    return revision == null || revision.isStateless() ? V2025_11_25 : revision;
  }

  String date() {
    return date;
  }

  /** Whether each request names its revision, in place of a handshake. */
  boolean isStateless() {
    return this == V2026_07_28;
  }

  /** It came with {@code outputSchema}, and a tool's {@code title} and {@code _meta}. */
  boolean hasStructuredContent() {
    return compareTo(V2025_06_18) <= 0;
  }

  boolean hasElicitation() {
    return compareTo(V2025_06_18) <= 0;
  }

  boolean hasUrlElicitation() {
    return compareTo(V2025_11_25) <= 0;
  }

  boolean hasAudio() {
    return this != V2024_11_05;
  }

  boolean hasBatches() {
    return this == V2025_03_26;
  }
}
