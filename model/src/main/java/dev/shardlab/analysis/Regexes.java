package dev.shardlab.analysis;

import dev.shardlab.engine.EngineException;
import org.apache.lucene.util.automaton.Automaton;
import org.apache.lucene.util.automaton.Operations;
import org.apache.lucene.util.automaton.RegExp;
import org.jspecify.annotations.Nullable;

/** Compiles Lucene's regular expressions, within the limits that Lucene lacks. */
public final class Regexes {
  private static final int MAX_PARTS = 10_000;

  private Regexes() {}

  public static Automaton compile(String pattern, int syntax) {
    return compile(pattern, syntax, 0, Operations.DEFAULT_DETERMINIZE_WORK_LIMIT);
  }

  public static Automaton compile(String pattern, int syntax, int matchFlags, int workLimit) {
    try {
      RegExp regex = new RegExp(pattern, syntax, matchFlags);
      // Lucene copies an automaton for each count in a{1,n}, before any of its limits apply.
      if (parts(regex) > MAX_PARTS) {
        throw EngineException.illegalArgument(
            "the repeats of the regular expression unfold into more than ["
                + MAX_PARTS
                + "] parts");
      }
      return regex.toAutomaton(workLimit);
    } catch (StackOverflowError e) {
      // Lucene recurses for each group and each operator.
      throw EngineException.illegalArgument("the regular expression is nested too deeply");
    }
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
