package dev.shardlab.aggregation.bucket;

import dev.shardlab.aggregation.PerSegment;
import dev.shardlab.column.Column;
import dev.shardlab.column.Encoding;
import dev.shardlab.engine.BucketTraits;
import dev.shardlab.mapping.Field;
import dev.shardlab.query.Plan;
import dev.shardlab.query.Query;
import dev.shardlab.query.ShardContext;
import dev.shardlab.query.plan.ValueRange;
import dev.shardlab.query.plan.ValueSet;
import java.util.Collections;
import java.util.List;
import org.apache.lucene.util.FixedBitSet;

/** The documents that the queries of an aggregation match. */
final class FilterMatches {
  private static final int FEWEST_FOR_DOC_VALUES = 8;

  private FilterMatches() {}

  /** The matches of each query. A bad query is refused at once, even on an empty shard. */
  static PerSegment<List<FixedBitSet>> of(ShardContext shard, List<Query> queries) {
    queries.forEach(shard.queries()::checkAside);
    return new PerSegment<>(
        segment -> queries.stream().map(query -> inSegment(shard, query, segment)).toList());
  }

  /**
   * OpenSearch reads a filter of large unsigned longs from doc values, and takes their signed order
   * for an ascending one.
   */
  private static FixedBitSet inSegment(ShardContext shard, Query query, int segment) {
    FixedBitSet matches = shard.queries().filter(query, segment);
    Plan plan = shard.queries().plan(query).unscored();
    String path =
        plan instanceof ValueRange range && range.to() < 0
            ? range.path()
            : plan instanceof ValueSet set && Collections.max(set.values()) < 0 ? set.path() : null;
    Field field = path == null ? null : shard.reader().field(path);
    if (field == null
        || !field.encoding().equals(Encoding.UNSIGNED_LONG)
        || !shard.engine().has(BucketTraits.FILTERS_STOP_AT_LARGE_UNSIGNED)
        || shard.exact()) {
      return matches;
    }
    Column column = shard.reader().segment(segment).column(field.path());
    double docs = column.present().cardinality();
    // Lucene expects half of the values to match, and uses its points if few documents have those.
    if (!(docs * (1 - Math.pow(0.5, column.valueCount() / docs)) >= FEWEST_FOR_DOC_VALUES)) {
      return matches;
    }
    FixedBitSet seen = matches.clone();
    seen.andNot(column.matching(stored -> stored >= 0));
    return seen;
  }
}
