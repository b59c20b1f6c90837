package dev.shardlab.accuracy.trial;

import dev.shardlab.mapping.Mapping;
import dev.shardlab.segment.Segment;
import dev.shardlab.segment.Snapshot;
import dev.shardlab.segment.Snapshots;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.lucene.util.FixedBitSet;
import org.jspecify.annotations.Nullable;

/**
 * An index's documents apart from any shards: one segment, whose dictionaries every layout shares.
 */
public final class Corpus {
  /** How finely the shards of an index are interleaved to recover the order of arrival. */
  private static final int TURNS = 1 << 14;

  private final String name;
  private final Mapping mapping;
  private final Segment segment;

  /**
   * The top-level documents in the order of their arrival, or null if that is 0, 1, 2 and so on.
   */
  private final int @Nullable [] arrivals;

  private Corpus(String name, Mapping mapping, Segment segment, int @Nullable [] arrivals) {
    this.name = name;
    this.mapping = mapping;
    this.segment = segment;
    this.arrivals = arrivals;
  }

  public static Corpus of(String name, Mapping mapping, Segment segment) {
    return new Corpus(name, mapping, segment, rootsOf(segment));
  }

  /** Takes every shard of one index. */
  public static Corpus of(List<Snapshot> shards) {
    Segment joined = Snapshots.join(shards);
    int[] arrivals = interleave(shards.stream().mapToLong(Snapshot::rootCount).toArray());
    int[] roots = rootsOf(joined);
    if (roots != null) {
      Arrays.setAll(arrivals, position -> roots[arrivals[position]]);
    }
    return new Corpus(shards.get(0).indexName(), shards.get(0).mapping(), joined, arrivals);
  }

  public String name() {
    return name;
  }

  public Mapping mapping() {
    return mapping;
  }

  /** How many top-level documents there are. */
  public int size() {
    return arrivals == null ? segment.docCount() : arrivals.length;
  }

  /** Whether the segment has the documents in the order of their arrival, and no nested ones. */
  boolean isInOrder() {
    return arrivals == null;
  }

  Segment segment() {
    return segment;
  }

  /** The segment's number for the document that arrived at this position. */
  int doc(int position) {
    return arrivals == null ? position : arrivals[position];
  }

  private static int @Nullable [] rootsOf(Segment segment) {
    FixedBitSet roots = segment.roots();
    return roots == null ? null : IntStream.range(0, roots.length()).filter(roots::get).toArray();
  }

  /**
   * Shards fill side by side, so taking a little of each in turn gives nearly the order in which
   * the documents came. Digests and segments depend on that order when the data drifts over time.
   */
  private static int[] interleave(long[] sizes) {
    int[] order = new int[Math.toIntExact(Arrays.stream(sizes).sum())];
    int next = 0;
    for (int turn = 0; turn < TURNS; turn++) {
      long start = 0;
      for (long size : sizes) {
        for (long own = size * turn / TURNS; own < size * (turn + 1) / TURNS; own++) {
          order[next++] = (int) (start + own);
        }
        start += size;
      }
    }
    return order;
  }
}
