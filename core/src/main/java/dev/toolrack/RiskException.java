package dev.toolrack;

import java.util.Collections;
import java.util.EnumSet;
import java.util.Set;
import java.util.stream.Collectors;

/** A connector was refused for {@link Risk risks} that the host had not accepted. */
public final class RiskException extends DefinitionException {
  private final String reasons;
  private final Set<Risk> risks;

  /** Creates the exception, for at least one risk. */
  public RiskException(String reasons, Set<Risk> risks) {
    this(reasons, risks, "register");
  }

  /** Creates one that names the method through which the host accepts a risk. */
  public RiskException(String reasons, Set<Risk> risks, String method) {
    super(
        reasons
            + " To go ahead, pass "
            + risks.stream().map(risk -> "Risk." + risk).collect(Collectors.joining(" and "))
            + " to "
            + method
            + ".");
    this.reasons = reasons;
    this.risks = Collections.unmodifiableSet(EnumSet.copyOf(risks));
  }

  /** Returns what would have happened, in sentences that need no knowledge of Java. */
  public String reasons() {
    return reasons;
  }

  /** Returns the risks that would have to be accepted. */
  public Set<Risk> risks() {
    return risks;
  }
}
