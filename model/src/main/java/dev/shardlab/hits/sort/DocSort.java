package dev.shardlab.hits.sort;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.LongNode;
import dev.shardlab.mapping.FieldRead;
import dev.shardlab.query.ShardContext;
import java.util.stream.Stream;

/**
 * {@code _doc}: a document's number in its shard.
 *
 * @param withShard for {@code _shard_doc}, which has the shard's position in its upper 32 bits
 */
public record DocSort(boolean descending, boolean withShard) implements SortKey {
  public static final String SHARD_DOC = "_shard_doc";

  @Override
  public Stream<FieldRead> reads() {
    return Stream.empty();
  }

  @Override
  public KeyReader bind(ShardContext context) {
    long[] bases = new long[context.reader().segmentCount()];
    long base = withShard ? (long) context.position().number() << Integer.SIZE : 0;
    for (int segment = 0; segment < bases.length; segment++) {
      bases[segment] = base;
      base += context.reader().segment(segment).docCount();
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
