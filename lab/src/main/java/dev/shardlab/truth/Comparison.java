package dev.shardlab.truth;

import dev.shardlab.question.Outline;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One aggregation's answer beside the truth. Plain data, which reports and trials both read. */
public sealed interface Comparison {
  Outline outline();

  /**
   * Numbers without buckets.
   *
   * @param printed by name, the values that the engine also prints as text, such as dates
   * @param keys for an answer that points at buckets or documents, such as {@code max_bucket}
   */
  record Metric(
      Outline outline, List<Value> values, Map<String, Printed> printed, @Nullable Keys keys)
      implements Comparison {}

  /**
   * An aggregation whose truth could not be found.
   *
   * @param known what was reported, beside as much of the truth as there is
   */
  record Unchecked(Outline outline, Unproved why, Comparison known) implements Comparison {}

  /** One bucket, as {@code filter} makes. */
  record Single(Outline outline, Value count, List<Comparison> children) implements Comparison {}

  /**
   * A list of buckets.
   *
   * @param reported the engine's buckets, in its order
   * @param missing the true buckets that it left out, best first
   * @param inOrder whether the reported buckets that belong are in their true order
   * @param orderError the widest gap between the true values of two buckets that changed places, as
   *     a share of the larger
   * @param bound the engine's {@code doc_count_error_upper_bound}: -1 if it says that it has none
   */
  record Buckets(
      Outline outline,
      List<Row> reported,
      List<Row> missing,
      boolean inOrder,
      double orderError,
      @Nullable Long bound,
      @Nullable Tie tie)
      implements Comparison {
    public List<Row> intruders() {
      return reported.stream().filter(row -> !row.belongs()).toList();
    }
  }

  /**
   * One bucket.
   *
   * @param trueRank from 1, or 0 if the truth has it nowhere in its order
   * @param tied whether it is part of the list's {@link Tie}
   * @param traits its other numbers: a significance score, or the ends of a variable-width bucket
   */
  record Row(
      String key,
      Value count,
      boolean belongs,
      int trueRank,
      boolean tied,
      @Nullable Long bound,
      List<Value> traits,
      List<Comparison> children) {}

  /**
   * Buckets that are level with each other on both sides of the end of the true list, so that only
   * their keys decide which of them belong.
   */
  record Tie(double value, int firstRank, int lastRank, List<String> firstKeys) {
    public int size() {
      return lastRank - firstRank + 1;
    }

    boolean covers(int rank) {
      return rank >= firstRank && rank <= lastRank;
    }
  }

  /** A value in its field's format. */
  record Printed(String reported, String truth) {}

  /** The keys or ids that an answer names. */
  record Keys(List<String> reported, List<String> truth) {
    public boolean isRight() {
      return reported.equals(truth);
    }
  }
}
