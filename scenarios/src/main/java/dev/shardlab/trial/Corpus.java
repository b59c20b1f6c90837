package dev.shardlab.trial;

import dev.shardlab.layout.Arrivals;
import dev.shardlab.layout.Deal;
import dev.shardlab.layout.Layout;
import dev.shardlab.layout.Pack;
import dev.shardlab.layout.Survey;
import dev.shardlab.mapping.Mapping;
import dev.shardlab.segment.Segment;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** An index's documents, to be laid out anew. */
public sealed interface Corpus permits HeldCorpus, ScatteredCorpus {
  /** The documents that an imagined shard gets, in their order of arrival. */
  record Hand(Pack pack, int[] positions) {
    /** Equal runs of them. */
    List<Segment> segments(int count) {
      if (count == 1) {
        return List.of(pack.gather(positions));
      }
      IntUnaryOperator start = segment -> (int) ((long) positions.length * segment / count);
      return IntStream.range(0, count)
          .mapToObj(
              segment ->
                  Arrays.copyOfRange(
                      positions, start.applyAsInt(segment), start.applyAsInt(segment + 1)))
          .map(pack::gather)
          .toList();
    }
  }

  /** What a layout settles before chance has its say, and the hands once it has. */
  record Table(Survey survey, Function<Deal, IntFunction<Hand>> hands) {}

  String name();

  Mapping mapping();

  Arrivals arrivals();

  /** How many top-level documents there are. */
  default int size() {
    return arrivals().size();
  }

  Table seat(Layout layout, int shards);

  /** All the documents in their order of arrival. */
  Segment whole();
}
