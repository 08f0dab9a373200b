package dev.toolrack.mcp.wire;

import static java.util.stream.Collectors.joining;

import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** The revisions of the protocol that are spoken, newest first. */
public enum Revision {
  V2026_07_28("2026-07-28"),
  V2025_11_25("2025-11-25"),
  V2025_06_18("2025-06-18"),
  V2025_03_26("2025-03-26"),
  V2024_11_05("2024-11-05");

  public static final String ALL_AS_JSON =
      Arrays.stream(values())
          .map(revision -> '"' + revision.date + '"')
          .collect(joining(",", "[", "]"));

  private static final Map<String, Revision> BY_DATE =
      Arrays.stream(values())
          .collect(Collectors.toUnmodifiableMap(Revision::date, revision -> revision));

  private final String date;

  Revision(String date) {
    this.date = date;
  }

  public static Optional<Revision> of(String date) {
    return Optional.ofNullable(BY_DATE.get(date));
  }

  /** Answers {@code initialize}: the client's revision, or else the newest that has a handshake. */
  public static Revision negotiate(String date) {
    Revision revision = BY_DATE.get(date);
    return revision == null || revision.isStateless() ? V2025_11_25 : revision;
  }

  public String date() {
    return date;
  }

  /** Whether each request names its revision, in place of a handshake. */
  public boolean isStateless() {
    return this == V2026_07_28;
  }

  /** It came with {@code outputSchema}, and a tool's {@code title} and {@code _meta}. */
  public boolean hasStructuredContent() {
    return compareTo(V2025_06_18) <= 0;
  }

  public boolean hasElicitation() {
    return compareTo(V2025_06_18) <= 0;
  }

  public boolean hasUrlElicitation() {
    return compareTo(V2025_11_25) <= 0;
  }

  public boolean hasAudio() {
    return this != V2024_11_05;
  }

  public boolean hasBatches() {
    return this == V2025_03_26;
  }
}
