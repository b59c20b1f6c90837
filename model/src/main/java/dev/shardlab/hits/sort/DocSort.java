package dev.shardlab.hits.sort;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.LongNode;
import dev.shardlab.mapping.FieldRead;
import dev.shardlab.query.ShardContext;
import java.util.stream.Stream;

/** {@code _doc}: a document's number in its shard. */
public record DocSort(boolean descending) implements SortKey {
  @Override
  public Stream<FieldRead> reads() {
    return Stream.empty();
  }

  @Override
  public KeyReader bind(ShardContext context) {
    long[] bases = new long[context.reader().segmentCount()];
    for (int segment = 1; segment < bases.length; segment++) {
      bases[segment] = bases[segment - 1] + context.reader().segment(segment - 1).docCount();
    }
    return new KeyReader() {
      @Override
      public long of(int segment, int doc) {
        return bases[segment] + doc;
      }

      @Override
      public long parse(JsonNode value) {
        return Long.parseLong(value.asText());
      }

      @Override
      public SortValue value(long key) {
        return SortValue.whole(key, LongNode.valueOf(key));
      }

      @Override
      public boolean followDocOrder(int segment) {
        return !descending;
      }
    };
  }
}
