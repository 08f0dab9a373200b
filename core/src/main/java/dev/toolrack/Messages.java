package dev.toolrack;

import dev.toolrack.schema.Fault;
import dev.toolrack.text.Spelling;
import dev.toolrack.text.Text;
import java.util.List;
import java.util.UUID;

/** What a model reads when the rack, not the tool, ends its call. */
final class Messages {
  private static final int MAX_NEAREST = 3;
  private static final int MAX_LISTED = 20;

  private Messages() {}

  static String invalid(List<Fault> faults) {
    StringBuilder text = new StringBuilder("Invalid arguments. Fix these and call again:");
    faults.forEach(fault -> text.append("\n- ").append(fault));
    if (faults.size() == Fault.MAX_REPORTED) {
      text.append("\nThere may be more.");
    }
    return text.toString();
  }

  static String unknownTool(String name, List<ToolDescriptor> offered) {
    List<String> names = offered.stream().map(ToolDescriptor::name).toList();
    List<String> nearest = Spelling.nearest(name, names, MAX_NEAREST);
    String text = "There is no tool named " + Text.quote(name) + ".";
    if (!nearest.isEmpty()) {
      return text + " Did you mean " + Text.either(nearest) + "?";
    }
    return names.isEmpty() || names.size() > MAX_LISTED
        ? text
        : text + " The tools are: " + String.join(", ", names) + ".";
  }

  static String disabled(String name) {
    return "The tool " + Text.quote(name) + " is currently unavailable.";
  }

  static String failed(UUID execution) {
    return "The tool failed. The host's log has the cause under execution " + execution + ".";
  }
}
