package dev.toolrack.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.toolrack.sandbox.Frame.Kind;
import dev.toolrack.sandbox.Interpreter.Session;
import java.time.Duration;
import java.util.List;

/** One job for a session, with the most bytes that its result may have and its time limit. */
record ScriptJob(Kind kind, String code, String arguments, long maxBytes, Duration limit) {

  static ScriptJob from(Frame frame) {
    List<String> fields = frame.fields();
    Duration limit = Duration.ofMillis(Long.parseLong(fields.get(3)));
    return new ScriptJob(
        frame.kind(), fields.get(0), fields.get(1), Long.parseLong(fields.get(2)), limit);
  }

  Frame toFrame() {
    return Frame.of(
        kind, code, arguments, Long.toString(maxBytes), Long.toString(limit.toMillis()));
  }

  ScriptJob within(Duration shorter) {
    return new ScriptJob(kind, code, arguments, maxBytes, shorter);
  }

  Frame timedOut() {
    return Frame.of(Kind.TIMED_OUT, limit.toMillis() + " ms");
  }

  /** Does the job and returns the reply. The time limit is for the caller to enforce. */
  Frame answer(Session session) {
    try {
      if (kind == Kind.CHECK) {
        session.check(code);
        return Frame.of(Kind.DONE, "");
      }
      Interpreter.Step step =
          switch (kind) {
            case START -> session.start(code, arguments);
            case RESUME -> session.resume(code, arguments);
            case RUN -> new Interpreter.Step(false, session.run(code, arguments));
            default -> new Interpreter.Step(false, session.describe(code, arguments));
          };
      String json = step.json();
      return json.length() > maxBytes || json.getBytes(UTF_8).length > maxBytes
          ? Frame.of(Kind.TOO_LARGE, maxBytes + " bytes")
          : Frame.of(step.waits() ? Kind.CALLS : Kind.DONE, json);
    } catch (ScriptException e) {
      String message = String.valueOf(e.getMessage());
      return Frame.of(
          Kind.FAILED, message.substring(0, Math.min(message.length(), Frame.MAX_TEXT)));
    }
  }
}
