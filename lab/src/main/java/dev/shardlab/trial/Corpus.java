package dev.shardlab.trial;

import dev.shardlab.layout.ArrivalOrder;
import dev.shardlab.layout.JoinedDocuments;
import dev.shardlab.layout.Layout;
import dev.shardlab.layout.LayoutSummary;
import dev.shardlab.layout.ShardAssignment;
import dev.shardlab.mapping.Mapping;
import dev.shardlab.segment.Segment;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** An index's documents, to be laid out anew. */
public sealed interface Corpus permits LocalCorpus, DistributedCorpus {
  /** The documents that an imagined shard gets, in their order of arrival. */
  record ShardDocuments(JoinedDocuments documents, int[] positions) {
    /** Splits them into segments of equal size. */
    List<Segment> segments(int count) {
      if (count == 1) {
        return List.of(documents.gather(positions));
      }
      IntUnaryOperator start = segment -> (int) ((long) positions.length * segment / count);
      return IntStream.range(0, count)
          .mapToObj(
              segment ->
                  Arrays.copyOfRange(
                      positions, start.applyAsInt(segment), start.applyAsInt(segment + 1)))
          .map(documents::gather)
          .toList();
    }
  }

  /** The documents under one layout, and each shard's share of them for a trial's assignment. */
  record Routed(
      LayoutSummary summary, Function<ShardAssignment, IntFunction<ShardDocuments>> positions) {}

  String name();

  Mapping mapping();

  ArrivalOrder arrivals();

  /** How many top-level documents there are. */
  default int size() {
    return arrivals().size();
  }

  Routed route(Layout layout, int shards);

  /** All the documents in their order of arrival. */
  Segment whole();
}
