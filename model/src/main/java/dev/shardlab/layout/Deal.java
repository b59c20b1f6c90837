package dev.shardlab.layout;

import java.util.Arrays;
import java.util.SplittableRandom;

/**
 * One trial's layout of a whole index. Shards are numbered in the order in which a search takes
 * them: by shard, then by index.
 *
 * @param shards of each index
 * @param survey of all the documents
 */
public record Deal(Layout layout, int shards, Survey survey, Arrivals arrivals, long seed) {
  /** What each draw adds to the seed of a {@link SplittableRandom}. */
  private static final long STRIDE = 0x9e3779b97f4a7c15L;

  public int indexCount() {
    return Math.max(1, survey.days().size());
  }

  /** For the chance in sketches. */
  public long sketchSeed() {
    return drawsFrom(survey.leavesAnyToChance() ? arrivals.size() : 0).nextLong();
  }

  /**
   * For each imagined shard, the positions of the documents that it gets from one real shard. A
   * generated id's hash is uniform, so drawing the shard stands for drawing the id.
   */
  public int[][] hands(int realShard, Seating seating) {
    int indices = indexCount();
    int[] seats = seating.among(survey.days());
    char[] drawn = new char[arrivals.sizes().get(realShard)];
    int[] sizes = new int[indices * shards];
    arrivals.forEachRun(
        realShard,
        (from, to, place) -> {
          SplittableRandom random = drawsFrom(place);
          for (int position = from; position < to; position++) {
            int seat = seats == null ? ~0 : seats[position];
            int draw = draw(random);
            int shard = seat >= 0 ? seat : draw * indices + ~seat;
            drawn[position] = (char) shard;
            sizes[shard]++;
          }
        });
    int[][] hands = Arrays.stream(sizes).mapToObj(int[]::new).toArray(int[][]::new);
    int[] filled = new int[sizes.length];
    for (int position = 0; position < drawn.length; position++) {
      hands[drawn[position]][filled[drawn[position]]++] = position;
    }
    return hands;
  }

  /** The document at each place of arrival has the draw of that number, wherever it lies. */
  private SplittableRandom drawsFrom(int place) {
    return new SplittableRandom(seed + place * STRIDE);
  }

  /** Scaling spares the division in {@code nextInt(bound)}, at a bias below one in a million. */
  private int draw(SplittableRandom random) {
    return (int) ((Integer.toUnsignedLong(random.nextInt()) * shards) >>> Integer.SIZE);
  }
}
