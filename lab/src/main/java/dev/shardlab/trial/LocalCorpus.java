package dev.shardlab.trial;

import dev.shardlab.layout.ArrivalOrder;
import dev.shardlab.layout.DocumentRoutes;
import dev.shardlab.layout.JoinedDocuments;
import dev.shardlab.layout.Layout;
import dev.shardlab.mapping.Mapping;
import dev.shardlab.segment.Segment;
import dev.shardlab.segment.Snapshot;
import java.util.List;

/**
 * Documents in this JVM's heap.
 *
 * @param documents in their order of arrival
 */
public record LocalCorpus(String name, JoinedDocuments documents) implements Corpus {
  /** Takes every shard of one index. */
  public static LocalCorpus of(List<Snapshot> shards) {
    JoinedDocuments joined = JoinedDocuments.of(shards);
    ArrivalOrder arrivals =
        new ArrivalOrder(shards.stream().map(shard -> Math.toIntExact(shard.rootCount())).toList());
    return new LocalCorpus(
        shards.get(0).indexName(),
        new JoinedDocuments(joined.mapping(), joined.gather(arrivals.order())));
  }

  @Override
  public Mapping mapping() {
    return documents.mapping();
  }

  @Override
  public ArrivalOrder arrivals() {
    return new ArrivalOrder(List.of(documents.size()));
  }

  @Override
  public Routed route(Layout layout, int shards) {
    DocumentRoutes documentRoutes = DocumentRoutes.of(documents, layout, shards);
    return new Routed(
        documentRoutes.summary(),
        assignment -> {
          int[][] positions = assignment.positions(0, documentRoutes);
          return shard -> new ShardDocuments(documents, positions[shard]);
        });
  }

  @Override
  public Segment whole() {
    return documents.segment();
  }
}
