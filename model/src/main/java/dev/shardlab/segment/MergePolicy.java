package dev.shardlab.segment;

import dev.shardlab.mapping.Mapping;
import dev.shardlab.settings.Setting;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** Chooses which segments to merge. An empty choice means none. */
final class MergePolicy {
  /** The size of the lowest tier. Smaller segments count as this large. */
  private static final int FLOOR_DOCS = 1000;

  /** No merge but a forced one makes a segment larger than this. */
  private static final int LARGEST_DOCS = 1 << 23;

  private MergePolicy() {}

  static int segmentsPerTier(Mapping mapping) {
    return (int) Double.parseDouble(mapping.settings().string(Setting.SEGMENTS_PER_TIER));
  }

  /**
   * Each tier may hold {@code perTier} segments, and its segments are {@code perTier} times as
   * large as those of the tier below. Over that budget, the smallest run of neighbours is merged.
   */
  static List<SegmentWithDeletes> tiered(List<SegmentWithDeletes> segments, int perTier) {
    for (SegmentWithDeletes segment : segments) {
      if (segment.deletedCount() > Math.max(FLOOR_DOCS, segment.liveCount())) {
        return List.of(segment);
      }
    }
    return segments.size() <= budget(segments, perTier)
        ? List.of()
        : cheapestRun(segments, perTier, LARGEST_DOCS);
  }

  /**
   * As the engines do, a forced merge pairs the oldest segment with the newest, and so on inwards,
   * and takes the smaller of each pair first. They compare bytes on disk; documents stand in here.
   */
  static List<SegmentWithDeletes> forced(List<SegmentWithDeletes> segments, int maxSegments) {
    if (segments.size() <= maxSegments) {
      return segments.stream().filter(segment -> segment.deletedCount() > 0).limit(1).toList();
    }
    List<SegmentWithDeletes> run =
        cheapestRun(segments, segments.size() - maxSegments + 1, Long.MAX_VALUE);
    List<SegmentWithDeletes> interleaved = new ArrayList<>();
    for (int older = 0, newer = run.size() - 1; older <= newer; older++, newer--) {
      Stream.of(run.get(newer), run.get(older))
          .distinct()
          .sorted(Comparator.comparingInt(held -> held.segment().docCount()))
          .forEach(interleaved::add);
    }
    return interleaved;
  }

  private static long budget(List<SegmentWithDeletes> segments, int perTier) {
    long tierDocs =
        Math.max(
            FLOOR_DOCS, segments.stream().mapToInt(SegmentWithDeletes::liveCount).min().orElse(0));
    long budget = 0;
    long left = docs(segments);
    for (; left > tierDocs * perTier; tierDocs *= perTier) {
      left -= tierDocs * perTier;
      budget += perTier;
    }
    return Math.max(perTier, budget + (left + tierDocs - 1) / tierDocs);
  }

  private static List<SegmentWithDeletes> cheapestRun(
      List<SegmentWithDeletes> segments, int length, long mostDocs) {
    List<SegmentWithDeletes> cheapest = List.of();
    long fewest = mostDocs;
    for (int start = 0; start + length <= segments.size(); start++) {
      List<SegmentWithDeletes> run = segments.subList(start, start + length);
      if (docs(run) < fewest) {
        fewest = docs(run);
        cheapest = run;
      }
    }
    return List.copyOf(cheapest);
  }

  private static long docs(List<SegmentWithDeletes> segments) {
    return segments.stream().mapToLong(SegmentWithDeletes::liveCount).sum();
  }
}
