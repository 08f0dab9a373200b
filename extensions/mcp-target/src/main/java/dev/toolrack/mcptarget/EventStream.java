package dev.toolrack.mcptarget;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Duration;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads server-sent events, and remembers where and when their stream may be resumed. */
final class EventStream {
  private static final Pattern ID = Pattern.compile("[\\x20-\\x7e]{1,1024}");
  private static final Pattern MILLIS = Pattern.compile("[0-9]{1,9}");
  private static final long LEAST_RETRY_MILLIS = 50;

  private @Nullable String lastId;
  private Duration retry = Duration.ofMillis(250);

  /** Returns the data of the next message, or null at the end of the lines. */
  @Nullable String next(ByteLines lines) throws UpstreamFailure, InterruptedException {
    StringBuilder data = new StringBuilder();
    String type = "";
    String id = lastId;
    for (byte[] bytes = lines.next(); bytes != null; bytes = lines.next()) {
      String line = new String(bytes, UTF_8);
      if (line.isEmpty()) {
        lastId = id;
        String message = data.toString();
        if (!message.isBlank() && (type.isEmpty() || type.equals("message"))) {
          return message;
        }
        data.setLength(0);
        type = "";
        continue;
      }
      String[] halves = line.split(":", 2);
      String value =
          halves.length == 1 ? "" : halves[1].substring(halves[1].startsWith(" ") ? 1 : 0);
      switch (halves[0].replace("\uFEFF", "")) {
        case "data" -> data.append(value).append('\n');
        case "event" -> type = value;
        case "id" -> id = ID.matcher(value).matches() ? value : null;
        case "retry" ->
            retry =
                MILLIS.matcher(value).matches()
                    ? Duration.ofMillis(Math.max(LEAST_RETRY_MILLIS, Long.parseLong(value)))
                    : retry;
        default -> {}
      }
    }
    return null;
  }

  /** Returns the id of the last whole event, if the server gives ids. */
  @Nullable String lastId() {
    return lastId;
  }

  Duration retry() {
    return retry;
  }
}
