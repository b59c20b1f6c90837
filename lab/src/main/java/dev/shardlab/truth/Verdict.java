package dev.shardlab.truth;

import dev.shardlab.engine.EngineException;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * The one word for an answer.
 *
 * @param reason a sentence, where the differences do not say it all; always for {@link
 *     Kind#UNCHECKED}
 */
public record Verdict(Kind kind, @Nullable String reason) {
  public static final double DEFAULT_TOLERANCE = 0.01;

  /** From the best to the worst. */
  public enum Kind {
    RIGHT,
    /** The right buckets, with every value and every change of order within the tolerance. */
    CLOSE,
    /** Nothing was found wrong, but that shows nothing. */
    UNCHECKED,
    WRONG;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /**
   * @param doubt why agreeing with the truth would show nothing here, or null
   */
  public static Verdict of(Differences differences, double tolerance, @Nullable String doubt) {
    if (!differences.isWithin(tolerance)) {
      return new Verdict(Kind.WRONG, null);
    }
    if (doubt != null) {
      return new Verdict(Kind.UNCHECKED, doubt);
    }
    if (!differences.isComplete()) {
      return new Verdict(Kind.UNCHECKED, String.join(" ", differences.compared().unchecked()));
    }
    if (differences.values() == differences.compared().absentValues()) {
      return new Verdict(Kind.UNCHECKED, "The answer has no bucket and no value to compare.");
    }
    return new Verdict(differences.isRight() ? Kind.RIGHT : Kind.CLOSE, null);
  }

  public static double requireTolerance(double tolerance) {
    if (!(tolerance >= 0 && tolerance < 1)) {
      throw EngineException.illegalArgument(
          "[tolerance] is a relative error, from 0 to below 1, not " + tolerance);
    }
    return tolerance;
  }

  public boolean isRight() {
    return kind == Kind.RIGHT;
  }

  /** Whether {@code --check} lets it pass. */
  public boolean isRightOrClose() {
    return kind == Kind.RIGHT || kind == Kind.CLOSE;
  }
}
