package dev.toolrack.http;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Checks that every placeholder in an XML body is in element text or a quoted attribute value.
 * Those are the only places where escaping keeps a value from becoming markup.
 */
final class XmlPlaces {
  /** Stands for a placeholder. XML cannot hold this character, so no literal has it. */
  private static final String HOLE = "\0";

  /** An opening, and the text that ends it. No reference is expanded in between. */
  private static final List<List<String>> UNESCAPED =
      List.of(
          List.of("<!--", "-->"),
          List.of("<![CDATA[", "]]>"),
          List.of("<?", "?>"),
          List.of("<!", ">"));

  private static final Pattern TAG = Pattern.compile("<(?:[^\"'>\\x00]++|\"[^\"]*+\"|'[^']*+')*+>");
  private static final Pattern IN_REFERENCE = Pattern.compile("&[#\\w.:-]*+\\x00");

  private XmlPlaces() {}

  static void check(Template body, TemplateField field) {
    if (!body.isLiteral() && !isSafe(String.join(HOLE, body.literals()))) {
      throw field.refuse(
          "has a placeholder inside XML markup, a comment or CDATA. Put it in element text or"
              + " a quoted attribute value, where it is escaped.");
    }
  }

  private static boolean isSafe(String xml) {
    int open = xml.indexOf('<');
    while (open >= 0) {
      int end = endOfMarkup(xml, open);
      if (end < 0) {
        return false;
      }
      open = xml.indexOf('<', end);
    }
    return !IN_REFERENCE.matcher(xml).find();
  }

  /** Returns where the markup ends, or -1 if it does not or has a misplaced placeholder. */
  private static int endOfMarkup(String xml, int open) {
    for (List<String> section : UNESCAPED) {
      if (xml.startsWith(section.get(0), open)) {
        int end = xml.indexOf(section.get(1), open);
        return end < 0 || xml.substring(open, end).contains(HOLE) ? -1 : end;
      }
    }
    Matcher tag = TAG.matcher(xml).region(open, xml.length());
    return tag.lookingAt() ? tag.end() : -1;
  }
}
