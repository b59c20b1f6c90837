package dev.shardlab.report;

import static java.util.Objects.requireNonNull;

import dev.shardlab.advice.AccuracyTarget;
import dev.shardlab.advice.Advice;
import dev.shardlab.advice.Cost;
import dev.shardlab.advice.Remedy;
import dev.shardlab.print.Labels;
import dev.shardlab.text.Table;
import dev.shardlab.text.Tone;
import dev.shardlab.text.Words;
import dev.shardlab.trial.Rate;
import java.io.PrintWriter;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Advice for people: what to set, how the ways compare, and the request to paste. */
final class AdviceText {
  private static final String INDENT = "  ";

  private static final double NEARLY_ALL = 0.8;

  private AdviceText() {}

  static void print(Advice advice, PrintWriter out) {
    preamble(advice).forEach(line -> Words.wrap(line).forEach(out::println));
    for (Advice.Item item : advice.items()) {
      out.println();
      out.println(Labels.title(item.path(), item.outline()));
      Words.wrap(headline(item, advice.target())).forEach(line -> out.println(INDENT + line));
      out.println();
      remedies(item).print(out, INDENT);
      Stream.of(times(item))
          .filter(line -> !line.isEmpty())
          .forEach(line -> out.println(INDENT + line));
      for (Remedy remedy : item.remedies()) {
        if (remedy.request() != null) {
          out.println();
          out.println(INDENT + requestTitle(remedy));
          out.println(INDENT + INDENT + Words.printable(remedy.request().toString()));
        }
      }
    }
    out.println();
    Words.wrap(conclusion(advice)).forEach(out::println);
    if (hasChanges(advice)) {
      JsonReport.pretty(advice.request()).lines().map(Words::printable).forEach(out::println);
    }
  }

  /** The target, and what was assumed. */
  static List<String> preamble(Advice advice) {
    if (advice.items().isEmpty()) {
      return advice.assumptions().stream().map(Words::printable).toList();
    }
    boolean lists = advice.items().stream().anyMatch(AdviceText::isList);
    boolean sketches = !advice.items().stream().allMatch(AdviceText::isList);
    String within = "within " + Labels.relativeError(advice.target().tolerance());
    String goal =
        lists && sketches ? "lists exact and sketches " + within : lists ? "exact" : within;
    String target =
        "Target: "
            + goal
            + " in "
            + share(advice.target())
            + " of trials "
            + Labels.layout(advice.setup())
            + ".";
    return Stream.concat(Stream.of(target), advice.assumptions().stream())
        .map(Words::printable)
        .toList();
  }

  static String headline(Advice.Item item, AccuracyTarget target) {
    String advised = item.setting() + " to " + Words.number((double) item.advised());
    return switch (item.finding()) {
      case ENOUGH ->
          "Nothing to change."
              + (item.advised() < item.current()
                  ? " On this data, even a "
                      + item.setting()
                      + " of "
                      + Words.number((double) item.advised())
                      + " would do."
                  : "");
      case RAISE ->
          "Set "
              + advised
              + "."
              + (isList(item) && item.advised() >= NEARLY_ALL * (double) item.terms()
                  ? " That is nearly all of the " + Words.count(item.terms(), "term") + "."
                  : "");
      case EVERY_TERM ->
          "Only fetching every term will do. Set " + advised + ", and raise it as terms are added.";
      case UNKNOWN -> "No " + item.setting() + " could be shown to work.";
      case UNREACHABLE ->
          isList(item)
              ? "No shard_size meets the target: the answer is wrong even when no term is cut."
              : "No "
                  + item.setting()
                  + " brings this within "
                  + Labels.relativeError(target.tolerance())
                  + ". The highest worth trying is "
                  + Words.number((double) item.advised())
                  + ".";
    };
  }

  static Table remedies(Advice.Item item) {
    Table table =
        new Table(
            "<>>>><",
            List.of(
                "", isList(item) ? "Exact" : "On target", "95% interval", "Buckets", "Bytes", ""));
    for (Remedy remedy : distinct(item)) {
      Rate met = remedy.met();
      Cost cost = remedy.cost();
      table.row(
          List.of(
              Words.key(remedy.label()),
              met == null
                  ? ""
                  : remedy.varies() ? Labels.rate(met) : met.share() == 1 ? "always" : "no",
              met == null || !remedy.varies() ? "" : Labels.interval(met),
              cost == null || cost.buckets() == 0 ? "" : Words.number((double) cost.buckets()),
              cost == null ? "" : Words.number((double) cost.bytes()),
              remedy.remark()),
          remedy.kind() == Remedy.Kind.SETTING && item.finding() == Advice.Finding.RAISE
              ? Tone.GOOD
              : Tone.PLAIN);
    }
    return table;
  }

  /** Apart from the table, since it alone differs from run to run. Empty for a real cluster. */
  static String times(Advice.Item item) {
    List<String> times =
        distinct(item).stream()
            .filter(
                remedy ->
                    remedy.cost() != null
                        && (remedy.kind() == Remedy.Kind.AS_WRITTEN
                            || remedy.kind() == Remedy.Kind.SETTING))
            .map(
                remedy ->
                    String.format(
                        Locale.ROOT,
                        "%,.2f ms with %s",
                        requireNonNull(remedy.cost()).millis(),
                        remedy.label()))
            .toList();
    return times.isEmpty() ? "" : "Shardlab's own time: " + String.join(", ", times) + ".";
  }

  static String requestTitle(Remedy remedy) {
    return "For "
        + remedy.label()
        + (remedy.kind() == Remedy.Kind.COMPOSITE
            ? ", with each answer's after_key as the next \"after\":"
            : ":");
  }

  /** The sentence that leads to the request, or that stands in its place. */
  static String conclusion(Advice advice) {
    Advice.Overflow overflow = advice.overflow();
    if (overflow != null) {
      return "The engine refuses this request: it needs "
          + (overflow.complete() ? "" : "more than ")
          + Words.count(overflow.needed(), "bucket")
          + ", and search.max_buckets is "
          + Words.number(overflow.limit())
          + ". Ask for fewer, page through them with composite, or raise the limit.";
    }
    if (advice.items().isEmpty()) {
      return "Nothing to advise: no aggregation here has a shard_size, a precision_threshold or a compression.";
    }
    Rate whole = advice.whole();
    String together =
        whole == null || whole.trials() == 1
            ? ""
            : "All of it at once is on target in "
                + Labels.rate(whole)
                + " of "
                + Words.count(whole.trials(), "fresh trial")
                + " ("
                + Labels.interval(whole)
                + "). ";
    return together
        + (hasChanges(advice)
            ? "The request, ready to paste:"
            : advice.items().stream().anyMatch(item -> item.finding() == Advice.Finding.UNKNOWN)
                ? "No change of a setting is advised."
                : "Leave the request as it is.");
  }

  static boolean hasChanges(Advice advice) {
    return advice.items().stream().anyMatch(item -> item.advised() > item.current());
  }

  /** Advice to keep the request's own value needs no second row. */
  private static List<Remedy> distinct(Advice.Item item) {
    return item.remedies().stream()
        .filter(remedy -> remedy.kind() != Remedy.Kind.SETTING || item.advised() != item.current())
        .toList();
  }

  private static boolean isList(Advice.Item item) {
    return item.setting().equals("shard_size");
  }

  private static String share(AccuracyTarget target) {
    return BigDecimal.valueOf(target.confidence()).movePointRight(2).toPlainString() + "%";
  }
}
