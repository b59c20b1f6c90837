package dev.shardlab.aggregation.bucket;

import dev.shardlab.engine.EngineException;
import dev.shardlab.query.Query;
import dev.shardlab.query.ShardContext;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import org.apache.lucene.util.FixedBitSet;

/** Sets of documents that are worked out once for each segment. */
final class DocSets {
  private final IntFunction<List<FixedBitSet>> compute;
  private int segment = -1;
  private List<FixedBitSet> sets = List.of();

  DocSets(IntFunction<List<FixedBitSet>> compute) {
    this.compute = compute;
  }

  /** The matches of each query. A bad query is refused at once, even on an empty shard. */
  static DocSets of(ShardContext shard, List<Query> queries) {
    try {
      queries.forEach(shard::plan);
    } catch (EngineException e) {
      // Outside the main query, the engines report the cause as it is.
      boolean wrapper = e.type().equals("query_shard_exception");
      throw wrapper && e.getCause() instanceof EngineException cause ? cause : e;
    }
    return new DocSets(
        segment -> queries.stream().map(query -> shard.filter(query, segment)).toList());
  }

  /** These sets, then the documents that are in none of them. */
  DocSets withOthers() {
    return new DocSets(
        segment -> {
          List<FixedBitSet> all = new ArrayList<>(in(segment));
          FixedBitSet others = new FixedBitSet(all.get(0).length());
          all.forEach(others::or);
          others.flip(0, others.length());
          all.add(others);
          return all;
        });
  }

  List<FixedBitSet> in(int wanted) {
    if (wanted != segment) {
      sets = compute.apply(wanted);
      segment = wanted;
    }
    return sets;
  }
}
