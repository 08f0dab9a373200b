package dev.toolrack.call;

import dev.toolrack.ToolDescriptor;
import dev.toolrack.text.Spelling;
import dev.toolrack.text.Text;
import java.util.List;

/** What a model reads when the rack, not the tool, ends its call. */
final class ModelMessages {
  private static final int MAX_NEAREST = 3;
  private static final int MAX_LISTED = 20;

  private ModelMessages() {}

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

  static String failed(String execution) {
    return "The tool failed. The host's log has the cause under execution " + execution + ".";
  }
}
