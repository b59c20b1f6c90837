package dev.shardlab.advice;

import dev.shardlab.aggregation.result.Bucket;
import dev.shardlab.aggregation.result.Cut;
import dev.shardlab.json.Options;
import java.util.List;
import java.util.Locale;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A list and what was cut from it, as one ranking. Ranks start at 1, and 0 stands for none. */
record RankedBuckets(List<Bucket> shown, Cut cut) {
  static final RankedBuckets NONE = new RankedBuckets(List.of(), Cut.NOTHING);

  private static final int MOST_SUGGESTED_FROM = 10_000;

  int size() {
    return shown.size() + cut.keys().size();
  }

  int rankOf(Object key) {
    return firstRank(rank -> keyAt(rank).equals(key));
  }

  long countAt(int rank) {
    return rank == 0 ? 0 : at(rank).docCount();
  }

  /** By the key, or else as the answer prints it, which takes finishing the buckets. */
  @Nullable Bucket find(String label) {
    int rank = firstRank(next -> keyAt(next).toString().equals(label));
    rank = rank > 0 ? rank : firstRank(next -> at(next).label().equals(label));
    return rank == 0 ? null : at(rank);
  }

  /** The end of a sentence that refuses this key. */
  String suggestion(String label) {
    List<String> labels =
        IntStream.rangeClosed(1, Math.min(size(), MOST_SUGGESTED_FROM))
            .mapToObj(rank -> at(rank).label())
            .toList();
    String close =
        labels.stream()
            .filter(
                other -> other.toLowerCase(Locale.ROOT).contains(label.toLowerCase(Locale.ROOT)))
            .findFirst()
            .map(other -> " did you mean [" + other + "]?")
            .orElseGet(() -> Options.suggestion(label, labels));
    return close.isEmpty() ? "" : ":" + close;
  }

  private int firstRank(IntPredicate test) {
    return IntStream.rangeClosed(1, size()).filter(test).findFirst().orElse(0);
  }

  private Object keyAt(int rank) {
    return rank <= shown.size()
        ? shown.get(rank - 1).key()
        : cut.keys().get(rank - shown.size() - 1);
  }

  private Bucket at(int rank) {
    return rank <= shown.size() ? shown.get(rank - 1) : cut.bucket().apply(rank - shown.size() - 1);
  }
}
