package dev.shardlab.report;

import dev.shardlab.advice.TermExplanation;
import dev.shardlab.print.Labels;
import dev.shardlab.question.Outline;
import dev.shardlab.text.Table;
import dev.shardlab.text.Words;
import java.io.PrintWriter;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;

/** Where terms' documents went: shard by shard for one term, and a row each for several. */
final class ExplanationText {
  private static final String INDENT = "  ";

  private ExplanationText() {}

  static void print(List<TermExplanation> explanations, PrintWriter out) {
    if (explanations.isEmpty()) {
      out.println("There are no terms to explain.");
      return;
    }
    TermExplanation first = explanations.get(0);
    out.println(heading(first));
    if (explanations.size() > 1) {
      overview(explanations).print(out, INDENT);
      return;
    }
    out.println(INDENT + Words.key(first.key()));
    Words.wrap(summary(first)).forEach(line -> out.println(INDENT + line));
    out.println();
    shards(first).print(out, INDENT);
  }

  static String heading(TermExplanation explanation) {
    return Labels.title(explanation.path(), explanation.outline())
        + explanation.within().stream()
            .map(key -> " in " + Words.key(key))
            .collect(Collectors.joining())
        + ", size "
        + Words.number(explanation.size())
        + ", shard_size "
        + Words.number(explanation.shardSize());
  }

  static String summary(TermExplanation term) {
    long lost = term.trueCount() - term.sentCount();
    String truly =
        "It has "
            + Words.count(term.trueCount(), "document")
            + (term.trueRank() == 0 ? "" : " and ranks " + Words.number(term.trueRank()))
            + ". ";
    String reported =
        term.reportedRank() == 0
            ? "The answer lacks it. "
            : "The answer gives it "
                + Words.number((double) term.sentCount())
                + " and rank "
                + Words.number(term.reportedRank())
                + ". ";
    if (lost == 0) {
      return truly + reported + "No shard cut it.";
    }
    return truly
        + reported
        + Words.count(losers(term), "shard")
        + " lost "
        + Words.count(lost, "document")
        + (term.worstRank() > term.shardSize()
            ? "; its worst rank on a shard is " + Words.number(term.worstRank()) + "."
            : ".");
  }

  static Table shards(TermExplanation term) {
    boolean severalIndices =
        term.shards().stream().map(TermExplanation.Shard::index).distinct().count() > 1;
    Table table =
        new Table(
            "<>>>>>><", List.of("Index", "Shard", "Count", "Rank", "Of", "Cut at", "Lost", ""));
    for (TermExplanation.Shard shard : term.shards()) {
      Long cut = shard.cut();
      table.row(
          List.of(
              severalIndices ? Words.key(shard.index()) : "",
              Words.number(shard.shard()),
              Words.number((double) shard.count()),
              rank(shard.rank()),
              termCount(shard),
              cut == null ? "-" : Words.number(cut.doubleValue()),
              shard.lost() == 0 ? "" : Words.number((double) shard.lost()),
              fate(term, shard)));
    }
    return table;
  }

  static Table overview(List<TermExplanation> terms) {
    Table table =
        new Table(
            "<>>>>>>",
            List.of(
                "",
                "True",
                "Sent",
                "True rank",
                "Reported rank",
                "Shards that cut it",
                "Worst rank"));
    for (TermExplanation term : terms) {
      table.row(
          List.of(
              Words.key(term.key()),
              Words.number((double) term.trueCount()),
              Words.number((double) term.sentCount()),
              rank(term.trueRank()),
              rank(term.reportedRank()),
              Words.number((double) losers(term)),
              rank(term.worstRank())));
    }
    return table;
  }

  static String fate(TermExplanation term, TermExplanation.Shard shard) {
    if (shard.lost() == 0) {
      return shard.count() == 0 ? "" : "sent";
    }
    if (shard.sent() > 0) {
      return "cut in some slices";
    }
    if (shard.rank() > 0 && shard.rank() <= term.shardSize()) {
      return "cut before the shard ranked it";
    }
    boolean tied =
        term.outline().order().equals(Outline.BY_COUNT)
            && Objects.equals(shard.cut(), shard.count());
    return tied ? "cut on a tie" : "cut";
  }

  private static long losers(TermExplanation term) {
    return term.shards().stream().filter(shard -> shard.lost() > 0).count();
  }

  static String termCount(TermExplanation.Shard shard) {
    Integer terms = shard.terms();
    return terms == null ? "many" : Words.number(terms);
  }

  static String rank(int rank) {
    return rank == 0 ? "-" : Words.number(rank);
  }
}
