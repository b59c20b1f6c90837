package dev.shardlab.analysis;

import dev.shardlab.engine.EngineException;
import org.apache.lucene.util.automaton.RegExp;
import org.jspecify.annotations.Nullable;

/** Lucene copies an automaton for each count in {@code a{1,n}}, before any of its limits apply. */
public final class Regexes {
  private static final int MAX_PARTS = 10_000;

  private Regexes() {}

  /** The same expression, unless its repeats unfold too far. */
  public static RegExp bounded(RegExp regex) {
    if (parts(regex) > MAX_PARTS) {
      throw EngineException.illegalArgument(
          "the repeats of the regular expression unfold into more than [" + MAX_PARTS + "] parts");
    }
    return regex;
  }

  private static double parts(@Nullable RegExp regex) {
    if (regex == null) {
      return 0;
    }
    double inner = Math.max(1, parts(regex.exp1) + parts(regex.exp2));
    return switch (regex.kind) {
      case REGEXP_REPEAT_MIN, REGEXP_REPEAT_MINMAX ->
          inner * Math.max(1, Math.max(regex.min, regex.max));
      case REGEXP_STRING -> Math.max(1, regex.s.length());
      default -> inner;
    };
  }
}
