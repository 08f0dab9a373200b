package dev.toolrack.schema.regex;

import java.util.List;
import java.util.stream.Collectors;

/** A part of a regular expression. */
sealed interface Term {
  int UNBOUNDED = Integer.MAX_VALUE;

  /** Returns it in the JDK's dialect, in a form that a quantifier can follow. */
  String java();

  /** Matches one character. */
  record Char(String java) implements Term {}

  /** Matches no character: an anchor, a boundary or a look-around. */
  record Assertion(String java) implements Term {}

  record Backreference(int group) implements Term {
    /** In ECMAScript a group that took no part matches nothing, where in the JDK it fails. */
    @Override
    public String java() {
      return "(?:\\k<g" + group + ">|(?!\\k<set" + group + ">))";
    }
  }

  /** A group that a backreference names. */
  record Capture(int group, Term term) implements Term {
    @Override
    public String java() {
      return "(?:(?<g" + group + ">" + term.java() + ")(?<set" + group + ">))";
    }
  }

  record Sequence(List<Term> terms) implements Term {
    @Override
    public String java() {
      return terms.stream().map(Term::java).collect(Collectors.joining("", "(?:", ")"));
    }
  }

  record Choice(List<Term> terms) implements Term {
    @Override
    public String java() {
      return terms.stream().map(Term::java).collect(Collectors.joining("|", "(?:", ")"));
    }
  }

  /** Greedy and lazy repeats find a match in the same texts, so there is only one kind. */
  record Repeat(Term term, int min, int max) implements Term {
    @Override
    public String java() {
      return "(?:" + term.java() + "{" + min + "," + (max == UNBOUNDED ? "" : max) + "})";
    }
  }
}
