package dev.shardlab.layout;

import java.util.Arrays;
import java.util.SplittableRandom;

/**
 * One trial's layout of a whole index. Shards are numbered in the order in which a search takes
 * them: by shard, then by index.
 *
 * @param shards of each index
 * @param summary of all the documents
 */
public record ShardAssignment(
    Layout layout, int shards, LayoutSummary summary, ArrivalOrder arrivals, long seed) {
  /** What each draw adds to the seed of a {@link SplittableRandom}. */
  private static final long STRIDE = 0x9e3779b97f4a7c15L;

  public int indexCount() {
    return Math.max(1, summary.days().size());
  }

  /** For the chance in sketches. */
  public long sketchSeed() {
    return drawsFrom(summary.leavesAnyToChance() ? arrivals.size() : 0).nextLong();
  }

  /**
   * For each imagined shard, the positions of the documents that it gets from one real shard. A
   * generated id's hash is uniform, so drawing the shard stands for drawing the id.
   */
  public int[][] positions(int realShard, DocumentRoutes documentRoutes) {
    int indices = indexCount();
    int[] routes = documentRoutes.among(summary.days());
    char[] drawn = new char[arrivals.sizes().get(realShard)];
    int[] sizes = new int[indices * shards];
    arrivals.forEachRun(
        realShard,
        (from, to, place) -> {
          SplittableRandom random = drawsFrom(place);
          for (int position = from; position < to; position++) {
            int route = routes == null ? ~0 : routes[position];
            int draw = draw(random);
            int shard = route >= 0 ? route : draw * indices + ~route;
            drawn[position] = (char) shard;
            sizes[shard]++;
          }
        });
    int[][] positions = Arrays.stream(sizes).mapToObj(int[]::new).toArray(int[][]::new);
    int[] filled = new int[sizes.length];
    for (int position = 0; position < drawn.length; position++) {
      positions[drawn[position]][filled[drawn[position]]++] = position;
    }
    return positions;
  }

  /** The nth document to arrive gets the nth random number, on whichever real shard it is. */
  private SplittableRandom drawsFrom(int place) {
    return new SplittableRandom(seed + place * STRIDE);
  }

  /** Scaling spares the division in {@code nextInt(bound)}, at a bias below one in a million. */
  private int draw(SplittableRandom random) {
    return (int) ((Integer.toUnsignedLong(random.nextInt()) * shards) >>> Integer.SIZE);
  }
}
