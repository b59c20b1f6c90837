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
 * An index's documents apart from any shards: one segment in order of arrival, whose dictionaries
 * every layout shares.
 */
public final class Corpus {
  /** How finely the shards of an index are interleaved to recover the order of arrival. */
  private static final int TURNS = 1 << 14;

  private final String name;
  private final Mapping mapping;
  private final Segment segment;

  /** The top-level documents, or null if there are no others. */
  private final int @Nullable [] roots;

  private Corpus(String name, Mapping mapping, Segment segment) {
    this.name = name;
    this.mapping = mapping;
    this.segment = segment;
    this.roots = rootsOf(segment);
  }

  /** Takes documents that are in the order of their arrival. */
  public static Corpus of(String name, Mapping mapping, Segment segment) {
    return new Corpus(name, mapping, segment);
  }

  /** Takes every shard of one index. */
  public static Corpus of(List<Snapshot> shards) {
    Segment joined = Snapshots.join(shards);
    int[] arrivals = interleave(shards.stream().mapToLong(Snapshot::rootCount).toArray());
    int[] roots = rootsOf(joined);
    if (roots != null) {
      Arrays.setAll(arrivals, position -> roots[arrivals[position]]);
    }
    return of(shards.get(0).indexName(), shards.get(0).mapping(), joined.gather(arrivals));
  }

  public String name() {
    return name;
  }

  public Mapping mapping() {
    return mapping;
  }

  /** How many top-level documents there are. */
  public int size() {
    return roots == null ? segment.docCount() : roots.length;
  }

  Segment segment() {
    return segment;
  }

  /** The segment's number for the document that arrived at this position. */
  int doc(int position) {
    return roots == null ? position : roots[position];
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
