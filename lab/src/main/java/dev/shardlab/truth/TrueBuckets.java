package dev.shardlab.truth;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.aggregation.result.Bucket;
import dev.shardlab.aggregation.result.Result;
import dev.shardlab.aggregation.result.Results;
import dev.shardlab.question.Outline;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The true list of one aggregation, and as much of the tail below it as answers have reached. */
final class TrueBuckets {
  private static final String BOUND = "doc_count_error_upper_bound";
  private static final String SCORE = "score";
  private static final List<String> TRAITS = List.of(SCORE, "min", "max");
  private static final int MOST_TIED_KEYS = 5;

  /** A true bucket with its rank, as {@link Comparison.Row#trueRank} counts. */
  private record Entry(Bucket bucket, int rank, boolean belongs, Truth inside) {}

  private final Outline outline;
  private final String order;
  private final Result.Buckets truth;
  private final Map<Object, Bucket> unfiltered = new HashMap<>();
  private final Map<Object, Entry> entries = new ConcurrentHashMap<>();
  private final Map<Object, Integer> tailPositions = new HashMap<>();
  private final Comparison.@Nullable Tie tie;

  /** Where the tail starts in the true order, which a filtered list no longer shows. */
  private final int tailRank;

  TrueBuckets(Outline outline, Result.Buckets truth, Result.Buckets whole) {
    this.outline = outline;
    this.truth = truth;
    this.tailRank = whole.buckets().size() + 1;
    whole.buckets().forEach(bucket -> unfiltered.put(bucket.key(), bucket));
    int rank = 0;
    for (Bucket bucket : truth.buckets()) {
      Results inside = unfiltered.getOrDefault(bucket.key(), bucket).children();
      entries.put(
          identity(bucket, rank),
          new Entry(
              bucket, ++rank, true, new Truth(outline.children(), bucket.children(), inside)));
    }
    this.order = outline.pipelineOrder().isEmpty() ? outline.order() : outline.pipelineOrder();
    this.tie =
        truth.buckets().size() == whole.buckets().size() && outline.pipelineOrder().isEmpty()
            ? findTie()
            : null;
  }

  Comparison.Buckets compare(Result.Buckets answer) {
    List<Comparison.Row> rows = new ArrayList<>(answer.buckets().size());
    boolean[] found = new boolean[truth.buckets().size()];
    boolean inOrder = true;
    double orderError = 0;
    int lastRank = 0;
    for (Bucket bucket : answer.buckets()) {
      Entry entry = entries.computeIfAbsent(identity(bucket, rows.size()), this::findOutsider);
      rows.add(row(bucket, entry));
      if (entry != null && entry.belongs()) {
        found[entry.rank() - 1] = true;
        if (entry.rank() < lastRank) {
          inOrder = false;
          orderError = Math.max(orderError, gap(entry.rank(), lastRank));
        }
        lastRank = Math.max(lastRank, entry.rank());
      }
    }
    List<Comparison.Row> missing = new ArrayList<>();
    for (int index = 0; index < found.length; index++) {
      if (!found[index]) {
        Bucket bucket = truth.buckets().get(index);
        missing.add(
            new Comparison.Row(
                bucket.label(),
                new Value("doc_count", Double.NaN, (double) bucket.docCount()),
                true,
                index + 1,
                isTied(index + 1),
                null,
                List.of(),
                List.of()));
      }
    }
    return new Comparison.Buckets(
        outline, rows, missing, inOrder, orderError, bound(answer.header()), tie);
  }

  /** A variable-width bucket's key is itself an estimate, so those are paired by position. */
  private Object identity(Bucket bucket, int position) {
    return outline.kind().equals("variable_width_histogram")
        ? Integer.valueOf(position)
        : bucket.key();
  }

  private Comparison.Row row(Bucket reported, @Nullable Entry entry) {
    Value count =
        new Value(
            "doc_count",
            (double) reported.docCount(),
            entry == null ? Double.NaN : (double) entry.bucket().docCount());

    List<Value> traits = new ArrayList<>();
    for (String name : TRAITS) {
      if (reported.fields().has(name)) {
        traits.add(
            new Value(
                name,
                reported.fields().path(name).asDouble(),
                entry == null ? Double.NaN : entry.bucket().fields().path(name).asDouble()));
      }
    }
    if (entry == null) {
      List<Comparison> inside =
          new Truth(outline.children(), Results.NONE, Results.NONE).compare(reported.children());
      return new Comparison.Row(
          reported.label(), count, false, 0, false, bound(reported.fields()), traits, inside);
    }
    return new Comparison.Row(
        reported.label(),
        count,
        entry.belongs(),
        entry.rank(),
        isTied(entry.rank()),
        bound(reported.fields()),
        traits,
        entry.inside().compare(reported.children()));
  }

  private synchronized @Nullable Entry findOutsider(Object key) {
    Bucket dropped = unfiltered.get(key);
    if (dropped != null) {
      return outsider(dropped, 0);
    }
    List<Object> tail = truth.cut().keys();
    for (int next = tailPositions.size();
        next < tail.size() && !tailPositions.containsKey(key);
        next++) {
      tailPositions.put(tail.get(next), next);
    }
    Integer position = tailPositions.get(key);
    return position == null
        ? null
        : outsider(
            truth.cut().bucket().apply(position),
            position < truth.cut().ranked() ? tailRank + position : 0);
  }

  private Entry outsider(Bucket bucket, int rank) {
    // A pipeline has no true value in a bucket that its list does not have.
    List<Outline> comparable =
        outline.children().stream()
            .filter(child -> !child.isPipeline() || bucket.children().get(child.name()) != null)
            .toList();
    return new Entry(
        bucket, rank, false, new Truth(comparable, bucket.children(), bucket.children()));
  }

  /** Infinite where the order is by key, which no tolerance excuses. */
  private double gap(int rank, int otherRank) {
    double value = sortValue(rank);
    double other = sortValue(otherRank);
    double gap =
        value == other ? 0 : Math.abs(value - other) / Math.max(Math.abs(value), Math.abs(other));
    return Double.isNaN(gap) ? Double.POSITIVE_INFINITY : gap;
  }

  private boolean isTied(int rank) {
    return tie != null && tie.covers(rank);
  }

  private Comparison.@Nullable Tie findTie() {
    int size = truth.buckets().size();
    if (size == 0 || truth.cut().ranked() == 0) {
      return null;
    }
    double value = sortValue(size);
    if (sortValue(size + 1) != value) {
      return null;
    }
    int first = size;
    while (first > 1 && sortValue(first - 1) == value) {
      first--;
    }
    // The tail is in order and may be millions long, so its level part is found by halving.
    int last = size + 1;
    for (int beyond = size + truth.cut().ranked() + 1; beyond - last > 1; ) {
      int middle = (last + beyond) >>> 1;
      if (sortValue(middle) == value) {
        last = middle;
      } else {
        beyond = middle;
      }
    }
    if (truth.cut().mayTieFurther() && last == size + truth.cut().ranked()) {
      return null;
    }
    return new Comparison.Tie(
        value,
        first,
        last,
        IntStream.rangeClosed(first, last)
            .limit(MOST_TIED_KEYS)
            .mapToObj(rank -> at(rank).label())
            .toList());
  }

  /** What the bucket of this rank is sorted by, or NaN if that is its key. */
  private double sortValue(int rank) {
    Bucket bucket = at(rank);
    if (bucket.fields().has(SCORE) && outline.pipelineOrder().isEmpty()) {
      return bucket.fields().path(SCORE).asDouble();
    }
    if (order.equals(Outline.BY_COUNT)) {
      return (double) bucket.docCount();
    }
    List<String> path =
        bucket.children().get(order) != null ? List.of(order) : List.of(order.split("[>.\\[\\]]+"));
    return path.isEmpty() || bucket.children().get(path.get(0)) == null
        ? Double.NaN
        : bucket.children().sortValue(path);
  }

  private Bucket at(int rank) {
    int size = truth.buckets().size();
    return rank <= size
        ? truth.buckets().get(rank - 1)
        : truth.cut().bucket().apply(rank - size - 1);
  }

  private static @Nullable Long bound(JsonNode fields) {
    return fields.has(BOUND) ? fields.path(BOUND).asLong() : null;
  }
}
