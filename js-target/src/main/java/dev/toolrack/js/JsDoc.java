package dev.toolrack.js;

import dev.toolrack.DefinitionException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** One JSDoc comment: its description, and its {@code @param} tags as yet unread. */
record JsDoc(String description, List<Tag> parameters) {
  private static final Set<String> PARAMETER = Set.of("param", "arg", "argument");
  private static final Set<String> PROSE =
      Set.of("", "description", "desc", "summary", "file", "fileoverview", "overview");
  private static final Pattern MARGIN = Pattern.compile("(?m)^\\h*+\\*++");
  // A tag begins a line, but a comment of one line may hold several.
  private static final Pattern TAG =
      Pattern.compile("(?m)(?:^\\h*+@(\\w++)|(?<=\\h)@(param|returns?)\\b)");
  private static final Pattern LICENCE =
      Pattern.compile("@licen[cs]e\\b|SPDX-License|Copyright (?:\\(c\\)|\u00a9|\\d{4})");

  /** What follows a tag's name, and the line of the file that it begins on. */
  record Tag(String text, int line) {
    DefinitionException refuse(String problem) {
      return new DefinitionException("line " + line + ": " + problem);
    }
  }

  static boolean isLicence(String comment) {
    return LICENCE.matcher(comment).find() && !comment.contains("@param");
  }

  /** Takes the text between the comment's delimiters. */
  static JsDoc parse(String comment, int firstLine) {
    String text = MARGIN.matcher(comment).replaceAll("");
    List<String> prose = new ArrayList<>();
    List<Tag> parameters = new ArrayList<>();
    Matcher next = TAG.matcher(text);
    String name = "";
    int line = firstLine;
    int start = 0;
    while (true) {
      boolean more = next.find();
      String body = text.substring(start, more ? next.start() : text.length());
      if (PARAMETER.contains(name)) {
        parameters.add(new Tag(unwrap(body), line));
      } else if (PROSE.contains(name)) {
        Pattern.compile("\\n\\h*+\\n")
            .splitAsStream(body)
            .map(JsDoc::unwrap)
            .filter(p -> !p.isEmpty())
            .forEach(prose::add);
      }
      if (!more) {
        return new JsDoc(String.join("\n\n", prose), parameters);
      }
      line += (int) body.chars().filter(c -> c == '\n').count();
      name = Objects.requireNonNullElse(next.group(1), next.group(2));
      start = next.end();
    }
  }

  private static String unwrap(String text) {
    return text.replace('\u00a0', ' ')
        .lines()
        .map(String::strip)
        .collect(Collectors.joining(" "))
        .strip();
  }
}
