package dev.toolrack.schema.regex;

import dev.toolrack.schema.cost.TooCostlyException;
import dev.toolrack.schema.cost.WorkBudget;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/**
 * An ECMAScript pattern that cannot hang or overflow the stack.
 *
 * <p>It runs, translated, on the JDK's backtracking engine, which is quickest for ordinary text.
 * When that reads the text too many times over or runs out of stack, an {@link Automaton} gives the
 * same answer in linear time.
 */
public final class Regex {

  private static final int READS_PER_CHAR = 8;
  private static final int READS_PER_UNIT = 3;

  /** A pattern that no automaton can run has backreferences, whose reads are slow. */
  private static final int UNITS_PER_LAST_READ = 2;

  private static final int OVERFLOW_COST = 50_000;

  private final String source;
  private final Pattern pattern;

  /**
   * Throws {@link PatternSyntaxException} for a pattern that is invalid or beyond exact
   * translation.
   */
  public Regex(String source) {
    this.source = source;
    this.pattern = Pattern.compile(RegexParser.parse(source).java());
  }

  public String source() {
    return source;
  }

  public String translation() {
    return pattern.pattern();
  }

  public boolean finds(String text, WorkBudget budget) {
    Boolean found = backtrack(text, usualReads(text), budget);
    if (found != null) {
      return found;
    }
    Automaton automaton = Automaton.of(RegexParser.parse(source), budget);
    if (automaton != null) {
      return automaton.finds(text);
    }
    return orRefuse(backtrack(text, budget.left() / UNITS_PER_LAST_READ, budget));
  }

  /** Throws unless the JDK's engine, left to itself, is quick on this text. */
  public void requireCheapOn(String text, WorkBudget budget) {
    budget.spend(pattern.pattern().length());
    orRefuse(backtrack(text, 100 * usualReads(text), budget));
  }

  private static long usualReads(String text) {
    return 2_000L + (long) READS_PER_CHAR * text.length();
  }

  private static boolean orRefuse(@Nullable Boolean found) {
    if (found == null) {
      throw new TooCostlyException();
    }
    return found;
  }

  /** Returns null if the engine gave up. */
  private @Nullable Boolean backtrack(String text, long reads, WorkBudget budget) {
    MeteredText metered = new MeteredText(text, reads);
    Boolean found = null;
    long cost = 5;
    try {
      found = pattern.matcher(metered).find();
    } catch (TooCostlyException e) {
      cost += 500;
    } catch (StackOverflowError e) {
      cost += OVERFLOW_COST;
    }
    budget.spend(cost + (reads - metered.readsLeft()) / READS_PER_UNIT);
    return found;
  }
}
