package dev.toolrack.cli;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.toolrack.json.Json;
import java.io.IOException;
import java.util.Collection;

/**
 * Where a command says what it did. It says so both as JSON and as text, and the form that was
 * asked for is printed. Results go to standard output, and everything else to standard error.
 */
final class Output {
  private final Shell shell;
  private final boolean json;
  private boolean written;

  Output(Shell shell, boolean json) {
    this.shell = shell;
    this.json = json;
  }

  static ObjectNode object() {
    return JsonNodeFactory.instance.objectNode();
  }

  static ArrayNode array() {
    return JsonNodeFactory.instance.arrayNode();
  }

  static ArrayNode array(Collection<String> strings) {
    ArrayNode array = array();
    strings.forEach(array::add);
    return array;
  }

  /** Gives the result for programs. A command does so once. */
  void json(JsonNode result) {
    if (json) {
      print(Printable.line(Json.write(result)));
    }
  }

  /** Gives a line of the result for people. */
  void line(String text) {
    if (!json) {
      print(Printable.line(text));
    }
  }

  /** Like {@link #line}, for text with line breaks of its own. */
  void lines(String text) {
    if (!json) {
      print(Printable.lines(text.endsWith("\n") ? text.substring(0, text.length() - 1) : text));
    }
  }

  /** Like {@link #line}, after an empty one and in bold. */
  void heading(String text) {
    if (!json) {
      String line = Printable.line(text);
      print("\n" + (shell.hasColour() ? TextStyle.HEADING.apply(line) : line));
    }
  }

  /** Gives a JSON value for people. */
  void indented(JsonNode value) {
    if (!json) {
      lines(IndentedJson.write(value));
    }
  }

  /** Gives a table for people, or else says why there is none. */
  void table(Table table, String whenEmpty) {
    if (table.isEmpty()) {
      hint(whenEmpty);
    } else if (!json) {
      int room = shell.terminal().out() ? shell.terminal().columns() : Integer.MAX_VALUE;
      print(String.join("\n", table.render(room, shell.hasColour())));
    }
  }

  /** Gives bytes, which only a file or a pipe can take, or else text that stands for them. */
  void bytes(byte[] bytes, String standIn) {
    if (json || shell.terminal().out()) {
      line(standIn);
    } else {
      verbatim(bytes);
    }
  }

  /** Tells people something that is no part of the result. */
  void hint(String text) {
    if (!json) {
      shell.err().println(Printable.lines(text.stripTrailing()));
    }
  }

  /** Tells of a problem that does not end the command, also with {@code --json}. */
  void warn(String text) {
    shell.err().println("toolrack: " + Printable.line(text));
  }

  void error(String kind, String message) {
    if (json && !written) {
      try {
        json(object().set("error", object().put("kind", kind).put("message", message)));
        return;
      } catch (CommandException unwritable) {
        warn(String.valueOf(unwritable.getMessage()));
      }
    }
    warn(message.replaceAll("[ \t]*\r?\n\\s*", " "));
  }

  private void print(String printable) {
    verbatim((printable + "\n").getBytes(shell.terminal().charset()));
  }

  /** Writes bytes in either form of output. The caller answers for what is in them. */
  void verbatim(byte[] bytes) {
    written = true;
    try {
      shell.out().write(bytes);
      shell.out().flush();
    } catch (IOException e) {
      // A reader such as head has seen enough. Java tells that from a full disk only by the words.
      if (!String.valueOf(e.getMessage()).contains("pipe")) {
        throw new CommandException("cannot write the output: " + e.getMessage() + ".");
      }
    }
  }
}
