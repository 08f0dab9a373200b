package dev.toolrack.schema;

import dev.toolrack.text.Text;
import java.util.List;
import java.util.regex.Pattern;

/** One way in which a value fails a schema: where, and what is expected there. */
public record Fault(String path, String message) {
  /** More than this would crowd a model's context without helping it. */
  public static final int MAX_REPORTED = 20;

  private static final Pattern PLAIN = Pattern.compile("[\\p{L}\\p{N}_$-]{1,64}");

  /** Returns what a model reads when its arguments have these faults. */
  public static String report(List<Fault> faults) {
    StringBuilder text = new StringBuilder("Invalid arguments. Fix these and call again:");
    faults.forEach(fault -> text.append("\n- ").append(fault));
    if (faults.size() == MAX_REPORTED) {
      text.append("\nThere may be more.");
    }
    return text.toString();
  }

  /** Returns the path of a property below a path. */
  public static String member(String path, String name) {
    if (!PLAIN.matcher(name).matches()) {
      return path + "[" + Text.quote(name) + "]";
    }
    return path.isEmpty() ? name : path + "." + name;
  }

  /** Returns the path of an item below a path. */
  public static String item(String path, int index) {
    return path + "[" + index + "]";
  }

  @Override
  public String toString() {
    return (path.isEmpty() ? "(top level)" : path) + ": " + message;
  }
}
