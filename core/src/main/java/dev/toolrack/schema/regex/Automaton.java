package dev.toolrack.schema.regex;

import dev.toolrack.schema.cost.WorkBudget;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Searches for a pattern by following every way through it at once, so that time is linear in the
 * text and no stack is used. The JDK still decides each single character and assertion. One
 * instance serves one search.
 */
final class Automaton {
  private static final int MAX_STATES = 20_000;
  private static final int ASCII = 128;

  private final WorkBudget budget;
  private final Map<Term, Test> tests = new HashMap<>();
  private final State accept = new State(null);
  private State start = accept;
  private int states;
  private boolean buildable = true;

  /** Passes a test to go on to its one successor, or without a test, goes on to all of them. */
  private static final class State {
    final @Nullable Test test;
    final List<State> next = new ArrayList<>(2);
    int visitedAt = -1;

    State(@Nullable Test test) {
      this.test = test;
    }
  }

  private static final class Test {
    final Matcher matcher;
    final boolean consumes;
    final @Nullable Boolean[] known = new Boolean[ASCII];

    Test(Term term) {
      matcher =
          Pattern.compile(term.java())
              .matcher("")
              .useTransparentBounds(true)
              .useAnchoringBounds(false);
      consumes = term instanceof Term.Char;
    }
  }

  private Automaton(WorkBudget budget) {
    this.budget = budget;
  }

  /** Returns null for a pattern with a backreference or with very large counts. */
  static @Nullable Automaton of(Term pattern, WorkBudget budget) {
    Automaton automaton = new Automaton(budget);
    automaton.start = automaton.build(pattern, automaton.accept);
    budget.spend(1000 + 10L * automaton.states + 200L * automaton.tests.size());
    return automaton.buildable ? automaton : null;
  }

  /** Returns the state from which matching the term leads to {@code then}. */
  private State build(Term term, State then) {
    if (++states > MAX_STATES || term instanceof Term.Backreference) {
      buildable = false;
      return then;
    }
    if (term instanceof Term.Capture capture) {
      return build(capture.term(), then);
    }
    if (term instanceof Term.Repeat repeat) {
      return repeat(repeat, then);
    }
    if (term instanceof Term.Sequence sequence) {
      State first = then;
      for (int i = sequence.terms().size() - 1; i >= 0; i--) {
        first = build(sequence.terms().get(i), first);
      }
      return first;
    }
    if (term instanceof Term.Choice choice) {
      State fork = new State(null);
      choice.terms().forEach(branch -> fork.next.add(build(branch, then)));
      return fork;
    }
    State state = new State(tests.computeIfAbsent(term, Test::new));
    state.next.add(then);
    return state;
  }

  private State repeat(Term.Repeat repeat, State then) {
    boolean loops = repeat.max() == Term.UNBOUNDED;
    State first = then;
    for (int i = loops ? 1 : repeat.max() - repeat.min(); i > 0 && buildable; i--) {
      State fork = new State(null);
      fork.next.add(build(repeat.term(), loops ? fork : first));
      fork.next.add(then);
      first = fork;
    }
    for (int i = 0; i < repeat.min() && buildable; i++) {
      first = build(repeat.term(), first);
    }
    return first;
  }

  boolean finds(String text) {
    MeteredText metered = new MeteredText(text, budget.left());
    tests.values().forEach(test -> test.matcher.reset(metered));
    boolean anchored = start.test != null && start.test.matcher.pattern().pattern().equals("\\A");
    Deque<State> here = new ArrayDeque<>();
    Deque<State> after = new ArrayDeque<>();
    for (int at = 0; ; ) {
      if (at == 0 || !anchored) {
        here.push(start);
      }
      int c = at < text.length() ? text.codePointAt(at) : -1;
      for (State state = here.poll(); state != null; state = here.poll()) {
        if (state.equals(accept)) {
          return true;
        }
        if (state.visitedAt != at) {
          state.visitedAt = at;
          budget.spend(1);
          if (state.test == null) {
            for (int i = 0; i < state.next.size(); i++) {
              here.push(state.next.get(i));
            }
          } else if (passes(state.test, metered, at, c)) {
            (state.test.consumes ? after : here).push(state.next.get(0));
          }
        }
      }
      if (c < 0 || (anchored && after.isEmpty())) {
        return false;
      }
      Deque<State> emptied = here;
      here = after;
      after = emptied;
      at += Character.charCount(c);
    }
  }

  private boolean passes(Test test, MeteredText text, int at, int c) {
    boolean rememberable = test.consumes && c >= 0 && c < ASCII;
    Boolean known = rememberable ? test.known[c] : null;
    if (known != null) {
      return known;
    }
    long before = text.readsLeft();
    boolean passes = test.matcher.region(at, text.length()).lookingAt();
    budget.spend(2 + before - text.readsLeft());
    if (rememberable) {
      test.known[c] = passes;
    }
    return passes;
  }
}
