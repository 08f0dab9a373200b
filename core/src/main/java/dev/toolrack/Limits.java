package dev.toolrack;

import dev.toolrack.json.Json;
import java.util.stream.LongStream;

/** The size limits of a rack. Immutable. Each target has its own time limit. */
public final class Limits {
  private static final int MIB = 1 << 20;
  private static final Limits DEFAULTS =
      new Limits(
          4 * MIB,
          64,
          8 * MIB,
          2 * MIB,
          8192,
          Runtime.getRuntime().maxMemory() / 16,
          20,
          Runtime.getRuntime().maxMemory() / 32_768);

  private final int maxArgumentBytes;
  private final int maxArgumentDepth;
  private final int maxResultBytes;
  private final int maxDefinitionBytes;
  private final int maxMessageChars;
  private final long maxHeldResultBytes;
  private final int maxPendingCalls;
  private final long maxLoadedTools;

  private Limits(
      int arguments,
      int depth,
      int result,
      int definition,
      int message,
      long held,
      int pending,
      long loaded) {
    if (LongStream.of(arguments, depth, result, definition, message, held, pending, loaded)
        .anyMatch(n -> n < 1)) {
      throw new IllegalArgumentException("a limit must be at least 1");
    }
    if (depth > Json.MAX_DEPTH) {
      throw new IllegalArgumentException("maxArgumentDepth can be at most " + Json.MAX_DEPTH);
    }
    maxArgumentBytes = arguments;
    maxArgumentDepth = depth;
    maxResultBytes = result;
    maxDefinitionBytes = definition;
    maxMessageChars = message;
    maxHeldResultBytes = held;
    maxPendingCalls = pending;
    maxLoadedTools = loaded;
  }

  /** Returns the limits that a rack has unless it is given others. */
  public static Limits defaults() {
    return DEFAULTS;
  }

  /** Returns the largest argument text, in UTF-8 bytes. The default is 4 MiB. */
  public int maxArgumentBytes() {
    return maxArgumentBytes;
  }

  /** Returns how many levels of objects and arrays the arguments may have. The default is 64. */
  public int maxArgumentDepth() {
    return maxArgumentDepth;
  }

  /** Returns the largest result, in bytes after decompression. The default is 8 MiB. */
  public int maxResultBytes() {
    return maxResultBytes;
  }

  /** Returns the largest tool definition, in bytes of compact JSON. The default is 2 MiB. */
  public int maxDefinitionBytes() {
    return maxDefinitionBytes;
  }

  /**
   * Returns where an error's text, a call's diagnostics and a logged payload are cut. The default
   * is 8,192 characters.
   */
  public int maxMessageChars() {
    return maxMessageChars;
  }

  /**
   * Returns how many bytes the answers of all running calls may have together. The default is a
   * sixteenth of the heap, since an answer is copied several times on its way.
   *
   * @see ToolCall#reserve
   */
  public long maxHeldResultBytes() {
    return maxHeldResultBytes;
  }

  /** Returns these limits with another {@link #maxArgumentBytes()}. */
  public Limits withMaxArgumentBytes(int bytes) {
    return new Limits(
        bytes,
        maxArgumentDepth,
        maxResultBytes,
        maxDefinitionBytes,
        maxMessageChars,
        maxHeldResultBytes,
        maxPendingCalls,
        maxLoadedTools);
  }

  /** Returns these limits with another {@link #maxArgumentDepth()}, at most 500. */
  public Limits withMaxArgumentDepth(int levels) {
    return new Limits(
        maxArgumentBytes,
        levels,
        maxResultBytes,
        maxDefinitionBytes,
        maxMessageChars,
        maxHeldResultBytes,
        maxPendingCalls,
        maxLoadedTools);
  }

  /** Returns these limits with another {@link #maxResultBytes()}. */
  public Limits withMaxResultBytes(int bytes) {
    return new Limits(
        maxArgumentBytes,
        maxArgumentDepth,
        bytes,
        maxDefinitionBytes,
        maxMessageChars,
        maxHeldResultBytes,
        maxPendingCalls,
        maxLoadedTools);
  }

  /** Returns these limits with another {@link #maxDefinitionBytes()}. */
  public Limits withMaxDefinitionBytes(int bytes) {
    return new Limits(
        maxArgumentBytes,
        maxArgumentDepth,
        maxResultBytes,
        bytes,
        maxMessageChars,
        maxHeldResultBytes,
        maxPendingCalls,
        maxLoadedTools);
  }

  /** Returns these limits with another {@link #maxMessageChars()}. */
  public Limits withMaxMessageChars(int chars) {
    return new Limits(
        maxArgumentBytes,
        maxArgumentDepth,
        maxResultBytes,
        maxDefinitionBytes,
        chars,
        maxHeldResultBytes,
        maxPendingCalls,
        maxLoadedTools);
  }

  /** Returns these limits with another {@link #maxHeldResultBytes()}. */
  public Limits withMaxHeldResultBytes(long bytes) {
    return new Limits(
        maxArgumentBytes,
        maxArgumentDepth,
        maxResultBytes,
        maxDefinitionBytes,
        maxMessageChars,
        bytes,
        maxPendingCalls,
        maxLoadedTools);
  }

  /** Returns how many calls of one caller may wait for approval at once: by default, 20. */
  public int maxPendingCalls() {
    return maxPendingCalls;
  }

  /**
   * Returns about how many of its tenants' tools a node keeps in memory: by default, one for each
   * 32 KiB of heap. Past that it drops the tenants that it has not used for longest.
   */
  public long maxLoadedTools() {
    return maxLoadedTools;
  }

  /** Returns a copy with another {@link #maxPendingCalls()}. */
  public Limits withMaxPendingCalls(int calls) {
    return new Limits(
        maxArgumentBytes,
        maxArgumentDepth,
        maxResultBytes,
        maxDefinitionBytes,
        maxMessageChars,
        maxHeldResultBytes,
        calls,
        maxLoadedTools);
  }

  /** Returns a copy with another {@link #maxLoadedTools()}. */
  public Limits withMaxLoadedTools(long tools) {
    return new Limits(
        maxArgumentBytes,
        maxArgumentDepth,
        maxResultBytes,
        maxDefinitionBytes,
        maxMessageChars,
        maxHeldResultBytes,
        maxPendingCalls,
        tools);
  }
}
