package dev.shardlab.hits.sort;

import dev.shardlab.column.Encoding;
import dev.shardlab.mapping.FieldRead;
import dev.shardlab.query.ShardContext;
import java.util.Arrays;
import java.util.stream.Stream;

/** {@code _score}. */
public record ScoreSort(boolean descending) implements SortKey {
  @Override
  public Stream<FieldRead> reads() {
    return Stream.empty();
  }

  @Override
  public KeyReader bind(ShardContext context) {
    return new DoubleKeyReader() {
      @Override
      public double real(int segment, int doc) {
        return context.queries().score(segment, doc);
      }

      @Override
      public void read(int segment, int[] docs, int count, long[] into) {
        if (count > 0 && context.queries().scored(segment).isConstant()) {
          Arrays.fill(into, 0, count, of(segment, docs[0]));
          return;
        }
        for (int i = 0; i < count; i++) {
          into[i] = Encoding.encodeDouble(context.queries().score(segment, docs[i]));
        }
      }

      @Override
      public boolean areFloats() {
        return true;
      }

      @Override
      public boolean followDocOrder(int segment) {
        return context.queries().scored(segment).isConstant();
      }
    };
  }
}
