package dev.shardlab.accuracy.trial;

import dev.shardlab.mapping.Mapping;
import dev.shardlab.segment.Segment;
import dev.shardlab.segment.Snapshot;
import dev.shardlab.segment.Snapshots;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/**
 * The shards of one trial.
 *
 * @param shards makes a shard, whose columns are gathered when they are read; so a search that
 *     takes them in turn holds only one in memory
 * @param seed for the chance in sketches
 */
public record Placement(int shardCount, IntFunction<Snapshot> shards, long seed) {
  /** Every document in one segment of one shard, which copies nothing. */
  static Placement whole(Corpus corpus, Mapping mapping, long seed) {
    Snapshot shard = Snapshots.of(corpus.name(), 0, mapping, List.of(corpus.segment()));
    return new Placement(1, number -> shard, seed);
  }

  /** A generated id's hash is uniform, so drawing the shard stands for drawing the id. */
  static Placement deal(Corpus corpus, Mapping mapping, Setup setup, Seating seating, long seed) {
    if (setup.shards() == 1 && setup.segments() == 1 && !setup.layout().isByTime()) {
      return whole(corpus, mapping, seed);
    }
    int indices = seating.indices().size();
    int[] seats = seating.seats();
    char[] drawn = new char[corpus.size()];
    int[] sizes = new int[indices * setup.shards()];
    SplittableRandom random = new SplittableRandom(seed);
    for (int position = 0; position < drawn.length; position++) {
      int seat = seats == null ? ~0 : seats[position];
      int shard = seat >= 0 ? seat : draw(random, setup.shards()) * indices + ~seat;
      drawn[position] = (char) shard;
      sizes[shard]++;
    }
    int[][] docs = Arrays.stream(sizes).mapToObj(int[]::new).toArray(int[][]::new);
    int[] filled = new int[sizes.length];
    for (int position = 0; position < drawn.length; position++) {
      docs[drawn[position]][filled[drawn[position]]++] = corpus.doc(position);
    }
    return new Placement(
        docs.length,
        number ->
            Snapshots.of(
                seating.indices().get(number % indices),
                number / indices,
                mapping,
                segments(corpus, docs[number], setup.segments())),
        random.nextLong());
  }

  public Snapshot shard(int number) {
    return shards.apply(number);
  }

  /** The same shards, which keep their columns for further searches. */
  public Placement held() {
    return new Placement(
        shardCount, IntStream.range(0, shardCount).mapToObj(shards).toList()::get, seed);
  }

  /** One of the shards by itself. */
  public Placement only(int number) {
    Snapshot shard = shard(number);
    return new Placement(1, first -> shard, seed);
  }

  /** Scaling spares the division in {@code nextInt(bound)}, at a bias below one in a million. */
  private static int draw(SplittableRandom random, int bound) {
    return (int) ((Integer.toUnsignedLong(random.nextInt()) * bound) >>> Integer.SIZE);
  }

  private static List<Segment> segments(Corpus corpus, int[] docs, int count) {
    if (count == 1) {
      return List.of(corpus.segment().gather(docs));
    }
    IntUnaryOperator start = segment -> (int) ((long) docs.length * segment / count);
    return IntStream.range(0, count)
        .mapToObj(
            segment ->
                Arrays.copyOfRange(docs, start.applyAsInt(segment), start.applyAsInt(segment + 1)))
        .map(corpus.segment()::gather)
        .toList();
  }
}
