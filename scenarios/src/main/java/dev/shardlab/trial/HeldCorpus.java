package dev.shardlab.trial;

import dev.shardlab.layout.Arrivals;
import dev.shardlab.layout.Layout;
import dev.shardlab.layout.Pack;
import dev.shardlab.layout.Seating;
import dev.shardlab.mapping.Mapping;
import dev.shardlab.segment.Segment;
import dev.shardlab.segment.Snapshot;
import java.util.List;

/**
 * Documents in this JVM's heap.
 *
 * @param pack in their order of arrival
 */
public record HeldCorpus(String name, Pack pack) implements Corpus {
  /** Takes every shard of one index. */
  public static HeldCorpus of(List<Snapshot> shards) {
    Pack joined = Pack.of(shards);
    Arrivals arrivals =
        new Arrivals(shards.stream().map(shard -> Math.toIntExact(shard.rootCount())).toList());
    return new HeldCorpus(
        shards.get(0).indexName(), new Pack(joined.mapping(), joined.gather(arrivals.order())));
  }

  @Override
  public Mapping mapping() {
    return pack.mapping();
  }

  @Override
  public Arrivals arrivals() {
    return new Arrivals(List.of(pack.size()));
  }

  @Override
  public Table seat(Layout layout, int shards) {
    Seating seating = Seating.of(pack, layout, shards);
    return new Table(
        seating.survey(),
        deal -> {
          int[][] hands = deal.hands(0, seating);
          return shard -> new Hand(pack, hands[shard]);
        });
  }

  @Override
  public Segment whole() {
    return pack.segment();
  }
}
