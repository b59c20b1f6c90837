package dev.shardlab.report;

import dev.shardlab.accuracy.Measurement;
import dev.shardlab.accuracy.Value;
import dev.shardlab.accuracy.Verdict;
import java.util.ArrayList;
import java.util.List;

/** A verdict in one sentence. */
final class VerdictLine {
  private VerdictLine() {}

  static String of(Measurement measurement) {
    Verdict verdict = measurement.verdict();
    if (measurement.matched() == 0 && verdict.isRight()) {
      return "Verdict: nothing to get wrong, since no document matches.";
    }
    if (verdict.isRight()) {
      return "Verdict: right. "
          + (verdict.values() == 1
              ? "The value is"
              : "All " + Words.count(verdict.values(), "value") + " are")
          + " exact.";
    }
    List<String> faults = new ArrayList<>();
    if (verdict.wrongValues() > 0) {
      faults.add(wrongValues(verdict, measurement.aggregations().size() > 1));
    }
    if (verdict.missing() > 0) {
      faults.add(
          Words.count(verdict.missing(), "bucket")
              + (verdict.missing() == 1 ? " is" : " are")
              + " missing");
    }
    if (verdict.intruders() > 0) {
      faults.add(
          (verdict.missing() > 0
                  ? Words.number(verdict.intruders())
                  : Words.count(verdict.intruders(), "bucket"))
              + (verdict.intruders() == 1 ? " does" : " do")
              + " not belong");
    }
    if (verdict.misordered() > 0 && verdict.hasRightKeys()) {
      faults.add("the order is wrong");
    }
    if (verdict.boundsExceeded() > 0) {
      faults.add("the engine's bound fails for " + Words.count(verdict.boundsExceeded(), "count"));
    }
    return "Verdict: wrong. " + capitalised(String.join("; ", faults)) + ".";
  }

  private static String wrongValues(Verdict verdict, boolean sayWhere) {
    boolean one = verdict.wrongValues() == 1;
    String which =
        verdict.values() == 1
            ? "the value is off"
            : Words.number(verdict.wrongValues())
                + " of "
                + Words.count(verdict.values(), "value")
                + (one ? " is off" : " are off");
    Verdict.Worst worst = verdict.worst();
    if (worst == null) {
      return which;
    }
    Value value = worst.value();
    int decimals = Words.decimalsFor(value);
    String size =
        Double.isFinite(value.relativeError())
            ? (one ? " by " : ", by up to ") + Words.percent(value.relativeError())
            : "";
    return which
        + size
        + " ("
        + Words.number(value.reported(), decimals)
        + " for "
        + Words.number(value.truth(), decimals)
        + (sayWhere ? ", in " + Words.key(worst.path().get(0)) : "")
        + ")";
  }

  private static String capitalised(String text) {
    return Character.toUpperCase(text.charAt(0)) + text.substring(1);
  }
}
