package dev.toolrack.schema.regex;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Parses an ECMAScript regular expression, by code point as under the {@code u} flag. Like a
 * browser without that flag, it also takes escaped punctuation and a lone brace or bracket as text.
 */
final class RegexParser {
  private static final Pattern COUNT = Pattern.compile("\\{(\\d{1,9})(,(\\d{1,9})?)?}");
  private static final Pattern GROUP_NAME = Pattern.compile("<([\\p{L}_$][\\p{L}\\p{N}_$]*)>");
  private static final Pattern GROUP_NUMBER = Pattern.compile("[1-9]\\d{0,3}");
  private static final Pattern HAS_BACKREFERENCE = Pattern.compile("\\\\[1-9k]");
  private static final String BOUNDARY = "(?:(?<=\\w)(?!\\w)|(?<!\\w)(?=\\w))";

  /** The JDK looks behind by code point only if the pattern's text has a supplementary one. */
  private static final String BY_CODE_POINT = Character.toString(0x10000) + "{0}";

  private final RegexReader in;
  private final boolean captures;
  private final Map<String, Integer> groupNames = new HashMap<>();
  private final BitSet closedGroups = new BitSet();
  private int groups;
  private int lookarounds;
  private int lookbehinds;

  private RegexParser(String source) {
    this.in = new RegexReader(source);
    this.captures = HAS_BACKREFERENCE.matcher(source).find();
  }

  static Term parse(String source) {
    RegexParser parser = new RegexParser(source);
    Term term = parser.choice();
    if (!parser.in.atEnd()) {
      throw parser.in.error("a ) has no (");
    }
    return term;
  }

  private Term choice() {
    List<Term> branches = new ArrayList<>();
    do {
      List<Term> terms = new ArrayList<>();
      while (!in.atEnd() && !in.sees("|") && !in.sees(")")) {
        int groupsBefore = groups;
        terms.add(quantified(atom(), groupsBefore));
      }
      branches.add(terms.size() == 1 ? terms.get(0) : new Term.Sequence(terms));
    } while (in.take("|"));
    return branches.size() == 1 ? branches.get(0) : new Term.Choice(branches);
  }

  private Term quantified(Term term, int groupsBefore) {
    int min;
    int max;
    Matcher count = in.take(COUNT);
    if (count != null) {
      min = Integer.parseInt(count.group(1));
      max =
          count.group(2) == null
              ? min
              : count.group(3) == null ? Term.UNBOUNDED : Integer.parseInt(count.group(3));
    } else if (in.sees("*") || in.sees("+") || in.sees("?")) {
      int sign = in.next();
      min = sign == '+' ? 1 : 0;
      max = sign == '?' ? 1 : Term.UNBOUNDED;
    } else {
      return term;
    }
    in.take("?");
    if (min > max) {
      throw in.error("the numbers in {} are out of order");
    }
    if (max == Term.UNBOUNDED && lookbehinds > 0) {
      throw in.error("a look-behind needs a longest length");
    }
    if (max > 1) {
      // ECMAScript forgets a group's text on each repeat, and the JDK does not.
      closedGroups.clear(groupsBefore + 1, groups + 1);
    }
    return new Term.Repeat(term, min, max);
  }

  private Term atom() {
    if (in.sees("*") || in.sees("+") || in.sees("?") || in.take(COUNT) != null) {
      throw in.error("there is nothing to repeat");
    }
    int c = in.next();
    return switch (c) {
      case '^' -> new Term.Assertion("\\A");
      case '$' -> new Term.Assertion("\\z");
      case '.' -> new Term.Char("[^\\n\\r\\x{2028}\\x{2029}]");
      case '[' -> new Term.Char(in.characterClass());
      case '(' -> group();
      case '\\' -> escape();
      default -> new Term.Char(RegexReader.literal(c));
    };
  }

  private Term group() {
    for (String kind : List.of("?=", "?!", "?<=", "?<!")) {
      if (in.take(kind)) {
        int behind = kind.length() - 2;
        lookarounds++;
        lookbehinds += behind;
        String inner = body().java();
        lookarounds--;
        lookbehinds -= behind;
        return new Term.Assertion("(" + kind + inner + BY_CODE_POINT.repeat(behind) + ")");
      }
    }
    if (in.take("?:")) {
      return body();
    }
    int group = ++groups;
    if (in.take("?")) {
      Matcher name = in.take(GROUP_NAME);
      if (name == null) {
        throw in.error("flags such as (?i) and atomic groups do not exist in it");
      }
      groupNames.put(name.group(1), group);
    }
    Term term = body();
    closedGroups.set(group, lookarounds == 0);
    return captures ? new Term.Capture(group, term) : term;
  }

  private Term body() {
    Term term = choice();
    if (!in.take(")")) {
      throw in.error("a ( is not closed");
    }
    return term;
  }

  private Term escape() {
    if (in.take("b")) {
      return new Term.Assertion(BOUNDARY);
    }
    if (in.take("B")) {
      return new Term.Assertion("(?!" + BOUNDARY + ")");
    }
    Matcher number = in.take(GROUP_NUMBER);
    if (number != null) {
      return backreference(Integer.parseInt(number.group()));
    }
    if (in.take("k")) {
      Matcher name = in.take(GROUP_NAME);
      return backreference(name == null ? 0 : groupNames.getOrDefault(name.group(1), 0));
    }
    String set = in.setEscape();
    return new Term.Char(set != null ? set : RegexReader.literal(in.characterEscape()));
  }

  private Term backreference(int group) {
    if (!closedGroups.get(group) || lookarounds > 0) {
      throw in.error(
          "a backreference must follow its group, which may not repeat, and neither may be in a"
              + " look-around");
    }
    return new Term.Backreference(group);
  }
}
