package dev.toolrack;

import static java.util.Objects.requireNonNull;

import java.util.OptionalDouble;

/** How far a running call has come. Immutable. */
public final class Progress {
  private final double done;
  private final OptionalDouble total;
  private final String message;

  private Progress(double done, OptionalDouble total, String message) {
    if (!Double.isFinite(done) || !Double.isFinite(total.orElse(0))) {
      throw new IllegalArgumentException("progress must be a finite number");
    }
    this.done = done;
    this.total = total;
    this.message = requireNonNull(message, "message");
  }

  /** Returns progress towards an unknown total. */
  public static Progress of(double done) {
    return new Progress(done, OptionalDouble.empty(), "");
  }

  /** Returns progress towards a known total. */
  public static Progress of(double done, double total) {
    return new Progress(done, OptionalDouble.of(total), "");
  }

  /** Returns this progress with a line for people to read. */
  public Progress withMessage(String message) {
    return new Progress(done, total, message);
  }

  /** Returns how much is done. */
  public double done() {
    return done;
  }

  /** Returns how much there is to do. */
  public OptionalDouble total() {
    return total;
  }

  /** Returns the line for people to read; often empty. */
  public String message() {
    return message;
  }
}
