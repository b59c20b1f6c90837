package dev.shardlab.aggregation;

import dev.shardlab.engine.Engine;
import dev.shardlab.engine.SliceTraits;
import dev.shardlab.query.ShardContext;
import dev.shardlab.query.SliceSettings;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.PriorityQueue;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** How a node divides a shard's segments into slices, which it aggregates apart and then merges. */
public record Slicing(Engine engine, int cores, SliceSettings settings) {
  /** Elasticsearch searches a shard whole for a list in key order of a field with more terms. */
  public static final int MOST_TERMS_BY_KEY = 50;

  private static final int MOST_DEFAULT_SLICES = 4;

  /** Lucene ends a slice when it passes either. */
  private static final int LUCENE_DOCS = 250_000;

  private static final int LUCENE_SEGMENTS = 5;

  /** A slice of Elasticsearch has more than these documents, and than this share of the shard's. */
  private static final int FEWEST_DOCS = 50_000;

  private static final double SMALLEST_SHARE = 0.1;

  private static final class Slice {
    final List<Integer> segments = new ArrayList<>();
    long docs;

    void add(int segment, int[] docCounts) {
      segments.add(segment);
      docs += docCounts[segment];
    }
  }

  public static Slicing of(ShardContext shard) {
    return new Slicing(shard.engine(), shard.cores(), shard.sliceSettings());
  }

  /** Whether each slice and their merge cut a list of terms. That holds for a lone slice too. */
  public boolean cutsTerms() {
    return engine.has(SliceTraits.CONCURRENT_SEGMENT_SEARCH)
        && settings.isOn(engine.has(SliceTraits.CONCURRENT_BY_DEFAULT));
  }

  /** How many slices a shard has whose documents lie evenly in so many segments. */
  public int count(long docs, int segments) {
    int[] docCounts = new int[segments];
    Arrays.fill(docCounts, (int) Math.min(Integer.MAX_VALUE, docs / segments));
    return group(docCounts).size();
  }

  /** The segments of each slice, in ascending order. There is at least one slice. */
  List<List<Integer>> group(int[] docCounts) {
    List<Integer> all = new ArrayList<>(docCounts.length);
    for (int segment = 0; segment < docCounts.length; segment++) {
      all.add(segment);
    }
    boolean collectsInParallel = engine.has(SliceTraits.PARALLEL_COLLECTION) && settings.isOn(true);
    if (all.size() < 2 || !(cutsTerms() || collectsInParallel)) {
      return List.of(all);
    }
    List<Integer> largestFirst =
        all.stream().sorted(Comparator.comparingInt(segment -> -docCounts[segment])).toList();
    int wanted =
        Objects.requireNonNullElse(
            settings.maxSlices(),
            engine.has(SliceTraits.CONCURRENT_BY_DEFAULT)
                ? Math.max(1, Math.min(cores / 2, MOST_DEFAULT_SLICES))
                : 0);
    Collection<Slice> slices =
        collectsInParallel
            ? ofLeastSize(largestFirst, docCounts)
            : wanted == 0
                ? asLucene(largestFirst, docCounts)
                : ofCount(largestFirst, docCounts, Math.min(wanted, all.size()));
    return slices.stream().map(slice -> slice.segments.stream().sorted().toList()).toList();
  }

  private List<Slice> ofCount(List<Integer> largestFirst, int[] docCounts, int count) {
    List<Slice> slices = Stream.generate(Slice::new).limit(count).toList();
    for (int turn = 0; turn < largestFirst.size(); turn++) {
      Slice next =
          engine.has(SliceTraits.BALANCED_SLICES)
              ? Collections.min(slices, Comparator.comparingLong(slice -> slice.docs))
              : slices.get(turn % count);
      next.add(largestFirst.get(turn), docCounts);
    }
    return slices;
  }

  private static List<Slice> asLucene(List<Integer> largestFirst, int[] docCounts) {
    List<Slice> slices = new ArrayList<>();
    Slice open = null;
    for (int segment : largestFirst) {
      if (open == null || open.docs > LUCENE_DOCS || open.segments.size() == LUCENE_SEGMENTS) {
        open = new Slice();
        slices.add(open);
      }
      open.add(segment, docCounts);
    }
    return slices;
  }

  /** Segments that are left over go to the smallest slices. */
  private Collection<Slice> ofLeastSize(List<Integer> largestFirst, int[] docCounts) {
    int searchThreads = cores * 3 / 2 + 1;
    long total = IntStream.of(docCounts).asLongStream().sum();
    long least =
        Math.max(FEWEST_DOCS, (long) (total * Math.max(SMALLEST_SHARE, 1.0 / searchThreads)));
    PriorityQueue<Slice> full = new PriorityQueue<>(Comparator.comparingLong(slice -> slice.docs));
    Slice open = new Slice();
    for (int segment : largestFirst) {
      open.add(segment, docCounts);
      if (open.docs > least) {
        full.add(open);
        open = new Slice();
      }
    }
    if (full.isEmpty()) {
      return List.of(open);
    }
    for (int segment : open.segments) {
      Slice smallest = full.remove();
      smallest.add(segment, docCounts);
      full.add(smallest);
    }
    return full;
  }
}
