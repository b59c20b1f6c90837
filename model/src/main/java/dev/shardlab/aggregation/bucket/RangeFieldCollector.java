package dev.shardlab.aggregation.bucket;

import com.carrotsearch.hppc.IntArrayList;
import com.carrotsearch.hppc.LongArrayList;
import dev.shardlab.aggregation.BucketCollector;
import dev.shardlab.aggregation.RowBlock;
import dev.shardlab.aggregation.values.Values;
import dev.shardlab.aggregation.values.ValuesByRow;
import dev.shardlab.aggregation.values.ValuesSource;
import dev.shardlab.engine.EngineException;
import dev.shardlab.field.FieldType;
import dev.shardlab.field.Ranges;
import dev.shardlab.field.ValueType;
import dev.shardlab.mapping.Field;
import dev.shardlab.query.ShardContext;
import java.util.Locale;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;

/** A histogram of a range field: a document is in every bucket that one of its ranges overlaps. */
final class RangeFieldCollector {
  /** An open-ended range would fill buckets until memory ran out. */
  private static final int MAX_BUCKETS = 1 << 18;

  private final Values values;
  private final Intervals intervals;
  private final BucketCollector buckets;
  private final ValuesByRow runs;
  private final IntArrayList indices = new IntArrayList();
  private final LongArrayList keys = new LongArrayList();

  RangeFieldCollector(Values values, Intervals intervals, BucketCollector buckets) {
    this.values = values;
    this.intervals = intervals;
    this.buckets = buckets;
    this.runs = new ValuesByRow(values);
  }

  /** The type of the ends of the range field that a source reads, or null for any other field. */
  static @Nullable FieldType boundType(
      ShardContext shard, ValuesSource source, ValueType expected) {
    Field field = source.field() == null ? null : shard.reader().field(source.field());
    FieldType ends = field == null ? null : field.type().rangeEnds();
    if (ends != null && ends.valueType() != expected) {
      throw EngineException.illegalArgument(
          "Expected %s range type but found [%s] range in [%s]"
              .formatted(expected.name().toLowerCase(Locale.ROOT), ends.name(), source.field()));
    }
    return ends;
  }

  void collect(RowBlock block) {
    runs.read(block);
    int[] starts = runs.starts();
    for (int row = 0; row < block.count(); row++) {
      int firstOfRow = keys.size();
      for (int index = starts[row]; index < starts[row + 1]; index++) {
        BytesRef range = values.term(values.longs()[index]);
        long[] overlapped =
            intervals
                .keysOver(Ranges.lower(range), Ranges.upper(range))
                .limit(MAX_BUCKETS + 1)
                .toArray();
        checkLimit(Math.max(overlapped.length, keys.size() - firstOfRow));
        for (long key : overlapped) {
          // Ranges come by ascending lower end, so a key is new only if it is the highest.
          if (keys.size() == firstOfRow || key > keys.get(keys.size() - 1)) {
            indices.add(row);
            keys.add(key);
          }
        }
      }
      if (keys.size() >= RowBlock.SIZE || row == block.count() - 1) {
        buckets.add(block, indices.buffer, keys.buffer, keys.size());
        indices.elementsCount = 0;
        keys.elementsCount = 0;
        checkLimit(buckets.limit());
      }
    }
  }

  private static void checkLimit(int count) {
    if (count > MAX_BUCKETS) {
      throw EngineException.badRequest(
          "too_many_buckets_exception",
          "The ranges of a field overlap more than [%s] buckets. Set [hard_bounds] or a wider interval."
              .formatted(MAX_BUCKETS));
    }
  }
}
