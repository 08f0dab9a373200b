package dev.toolrack.cli;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.toolrack.ResponseFilter;
import dev.toolrack.ToolOverride;
import dev.toolrack.json.Json;
import dev.toolrack.json.JsonException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of {@code toolsets override}, each of which changes one part of an override. */
final class OverrideOptions {
  @Option(names = "--name", paramLabel = "NAME", description = "The name that clients call.")
  @Nullable String name;

  @Option(
      names = "--description",
      paramLabel = "TEXT",
      description = "The text that the model reads.")
  @Nullable String description;

  @Option(
      names = "--fixed",
      paramLabel = "NAME=JSON",
      description = "Hide a parameter and give it this value. NAME= frees it.")
  List<String> fixed = new ArrayList<>();

  @Option(
      names = "--fields",
      paramLabel = "PATH,...",
      description = "Keep only these fields of a JSON result.")
  @Nullable String fields;

  @Option(
      names = "--approval",
      negatable = true,
      description = "Have each call wait for a person's approval.")
  @Nullable Boolean approval;

  void check() {
    if (name == null
        && description == null
        && fixed.isEmpty()
        && fields == null
        && approval == null) {
      throw new WrongUsage("give --approval, --name, --description, --fixed or --fields.");
    }
  }

  /** Keeps whatever is not given, so that a new name does not set a fixed argument free. */
  ToolOverride applyTo(ToolOverride old) {
    ObjectNode json = old.toJson();
    setText(json, "name", name);
    setText(json, "description", description);
    fixed.forEach(pair -> fix(json.withObjectProperty("fixedArguments"), pair));
    if (fields != null) {
      List<String> paths =
          fields.isBlank() ? List.of() : List.of(fields.strip().split("\\s*,\\s*", -1));
      ObjectNode response =
          new ResponseFilter(old.response().map(ResponseFilter::path).orElse(""), paths).toJson();
      json.set("response", response.isEmpty() ? null : response);
    }
    ToolOverride changed = ToolOverride.fromJson(json);
    return approval == null ? changed : changed.toBuilder().requireApproval(approval).build();
  }

  private static void setText(ObjectNode json, String field, @Nullable String text) {
    if (text != null) {
      json.put(field, text.isEmpty() ? null : text);
    }
  }

  private static void fix(ObjectNode arguments, String pair) {
    String[] halves = pair.split("=", 2);
    try {
      if (halves.length == 2 && !halves[1].isEmpty()) {
        arguments.set(halves[0], Json.parse(halves[1]));
      } else if (halves.length < 2 || arguments.remove(halves[0]) == null) {
        throw new WrongUsage(
            "--fixed takes NAME=JSON, or NAME= for a parameter that is fixed now.");
      }
    } catch (JsonException e) {
      throw new WrongUsage(
          "--fixed takes NAME=JSON. Put text in double quotes, as in 'region=\"eu\"'.");
    }
  }
}
