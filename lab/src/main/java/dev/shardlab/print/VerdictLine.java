package dev.shardlab.print;

import dev.shardlab.cause.Cause;
import dev.shardlab.lab.Measurement;
import dev.shardlab.text.Tone;
import dev.shardlab.text.Words;
import dev.shardlab.truth.Differences;
import dev.shardlab.truth.Value;
import dev.shardlab.truth.Verdict;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A verdict in one sentence. */
public final class VerdictLine {
  private VerdictLine() {}

  public static String of(Measurement measurement) {
    return "Verdict: " + measurement.verdict().kind() + ". " + details(measurement);
  }

  /** What follows the verdict's own word. */
  public static String details(Measurement measurement) {
    Differences differences = measurement.differences();
    if (measurement.verdict().isRight()) {
      return (differences.values() == 1
              ? "The value is"
              : "All " + Words.count(differences.values(), "value") + " are")
          + " exact.";
    }
    return Stream.of(
            measurement.verdict().reason(), differences.isRight() ? null : faults(measurement))
        .filter(Objects::nonNull)
        .map(Words::printable)
        .collect(Collectors.joining(" "));
  }

  /** Green, red, or neither for an answer that was not checked. */
  public static Tone tone(Verdict verdict) {
    return verdict.kind() == Verdict.Kind.UNCHECKED
        ? Tone.PLAIN
        : Tone.of(verdict.isRightOrClose());
  }

  /** The lines under the verdict. */
  public static List<String> causes(Measurement measurement) {
    List<String> lines = new ArrayList<>();
    measurement.causes().found().forEach(cause -> lines.add(Words.printable(cause.sentence())));
    List<Cause.Kind> skipped = measurement.causes().notLookedFor();
    if (!skipped.isEmpty()) {
      lines.add(
          "Not looked for: " + Words.list(skipped.stream().map(Object::toString).toList()) + ".");
    }
    return lines;
  }

  private static String faults(Measurement measurement) {
    Differences differences = measurement.differences();
    List<String> faults = new ArrayList<>();
    if (differences.wrongValues() > 0) {
      faults.add(wrongValues(differences, measurement.aggregations().size() > 1));
    }
    if (differences.missing() > 0) {
      faults.add(
          Words.count(differences.missing(), "bucket")
              + (differences.missing() == 1 ? " is" : " are")
              + " missing");
    }
    if (differences.intruders() > 0) {
      faults.add(
          (differences.missing() > 0
                  ? Words.number(differences.intruders())
                  : Words.count(differences.intruders(), "bucket"))
              + (differences.intruders() == 1 ? " does" : " do")
              + " not belong");
    }
    if (differences.misordered() > 0 && differences.hasRightKeys()) {
      faults.add(
          measurement.verdict().isRightOrClose()
              ? "buckets that are nearly level changed places"
              : "the order is wrong");
    }
    if (differences.boundsExceeded() > 0) {
      faults.add(
          "the engine's bound fails for " + Words.count(differences.boundsExceeded(), "count"));
    }
    return Words.sentence(String.join("; ", faults));
  }

  private static String wrongValues(Differences differences, boolean sayWhere) {
    boolean one = differences.wrongValues() == 1;
    String which =
        differences.values() == 1
            ? "the value is off"
            : Words.number(differences.wrongValues())
                + " of "
                + Words.count(differences.values(), "value")
                + (one ? " is off" : " are off");
    Differences.Worst worst = differences.worst();
    if (worst == null) {
      return which;
    }
    Value value = worst.value();
    int decimals = Labels.decimalsFor(value);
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
}
