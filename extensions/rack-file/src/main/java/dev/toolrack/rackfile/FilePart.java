package dev.toolrack.rackfile;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.toolrack.DefinitionException;
import dev.toolrack.Risk;
import dev.toolrack.RiskException;
import dev.toolrack.ToolException;
import dev.toolrack.json.JsonException;
import dev.toolrack.json.Nodes;
import java.io.UncheckedIOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** A value in a file, which knows where it is, so that a mistake in it can name its line. */
record FilePart(
    FileLocation file, ToIntFunction<JsonPointer> lines, JsonPointer pointer, JsonNode value) {
  /** How a message starts: perhaps {@code tool "name": }, and then perhaps the path of a field. */
  private static final Pattern FIELD =
      Pattern.compile("(?:[\\w ]++\"[^\"]*+\": )?\"?((?:\\[\"[^\"]*+\"]|[^\\s:\"])++)");

  private static final Pattern STEP = Pattern.compile("(?<=\\[\")[^\"]*+|[^.\\[\\]\"]++");

  /** Returns a member or an item. One that is absent has the line of this part. */
  FilePart get(String key) {
    JsonPointer step = JsonPointer.empty().appendProperty(key);
    JsonNode child = value.at(step);
    return new FilePart(file, lines, child.isMissingNode() ? pointer : pointer.append(step), child);
  }

  boolean has(String key) {
    return value.has(key);
  }

  String text() {
    return value.asText();
  }

  List<FilePart> items() {
    return IntStream.range(0, value.size()).mapToObj(i -> get(String.valueOf(i))).toList();
  }

  Map<String, FilePart> members() {
    Map<String, FilePart> members = new LinkedHashMap<>();
    Nodes.forEach(value, (key, member) -> members.put(key, get(key)));
    return members;
  }

  FilePart with(JsonNode other) {
    return new FilePart(file, lines, pointer, other);
  }

  /** Returns a copy of this object without some of its members. */
  ObjectNode without(String... keys) {
    ObjectNode copy = JsonNodeFactory.instance.objectNode();
    Nodes.forEach(value, copy::set);
    return copy.remove(List.of(keys));
  }

  /** Returns the file whose path this is. */
  FileLocation namedFile() {
    FileLocation named = attempt(() -> file.sibling(text()));
    if (!named.exists()) {
      throw refuse("there is no file " + named.label() + ". A path is relative to the rack file.");
    }
    return named;
  }

  String place() {
    return file.label() + ":" + lines.applyAsInt(pointer);
  }

  DefinitionException refuse(String problem) {
    return new DefinitionException(say(problem));
  }

  RiskException refuse(Risk risk, String reason) {
    return new RiskException(say(reason), Set.of(risk), "accept");
  }

  /** Refuses with a message that may start with the path of a field in this part, at its line. */
  DefinitionException refuseField(String message) {
    FilePart part = this;
    Matcher field = FIELD.matcher(message);
    Matcher step = STEP.matcher(field.lookingAt() ? field.group(1) : "");
    while (step.find()) {
      part = part.get(step.group());
    }
    return part.refuse(message);
  }

  /** Runs something that uses this part, and gives a failure its place. */
  <T> T attempt(Supplier<T> work) {
    try {
      return work.get();
    } catch (RiskException e) {
      throw new RiskException(say(e.reasons()), e.risks(), "accept");
    } catch (DefinitionException | JsonException e) {
      throw refuseField(String.valueOf(e.getMessage()));
    } catch (ToolException e) {
      throw new ToolException(e.verdict(), say(String.valueOf(e.getMessage())));
    } catch (UncheckedIOException e) {
      throw new UncheckedIOException(say(String.valueOf(e.getMessage())), e.getCause());
    }
  }

  void run(Runnable work) {
    attempt(
        () -> {
          work.run();
          return this;
        });
  }

  private String say(String problem) {
    return printable(place() + ": " + problem);
  }

  /** A message may quote an author's text, and is bound for a terminal. */
  static String printable(String text) {
    return text.replaceAll("[\\p{Cc}\\p{Cf}]", "?");
  }
}
