package dev.shardlab.query.term;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.engine.EngineException;
import dev.shardlab.format.IpAddresses;
import dev.shardlab.mapping.Field;
import dev.shardlab.mapping.FieldType;
import dev.shardlab.mapping.Ranges;
import dev.shardlab.query.Plan;
import dev.shardlab.query.ShardContext;
import dev.shardlab.query.plan.RangeRelation;
import java.math.BigInteger;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;

/** Queries on fields that hold ranges, such as {@code date_range}. */
final class RangeFields {
  private static final BigInteger LAST_ADDRESS =
      BigInteger.ONE.shiftLeft(Byte.SIZE * IpAddresses.BYTES).subtract(BigInteger.ONE);

  private RangeFields() {}

  static Plan plan(Field field, FieldType.Range type, Bounds bounds, ShardContext context) {
    BytesRef asked =
        type.bound() instanceof FieldType.Ip
            ? addresses(bounds)
            : numbers(StoredRange.of(bounds, field, type.bound(), context));
    if (asked == null) {
      throw EngineException.illegalArgument(
          "the range on [" + field.path() + "] ends before it starts");
    }
    return new RangeRelation(field.path(), bounds.relation(), asked);
  }

  private static @Nullable BytesRef numbers(StoredRange range) {
    return range.isEmpty() ? null : Ranges.of(range.from(), range.to());
  }

  private static @Nullable BytesRef addresses(Bounds bounds) {
    JsonNode from = bounds.from();
    JsonNode to = bounds.to();
    BigInteger first = from == null ? BigInteger.ZERO : number(from, bounds.includeFrom() ? 0 : 1);
    BigInteger last = to == null ? LAST_ADDRESS : number(to, bounds.includeTo() ? 0 : -1);
    return first.compareTo(last) > 0 ? null : Ranges.of(address(first), address(last));
  }

  private static BigInteger number(JsonNode address, int step) {
    BytesRef bytes = IpAddresses.parse(address.asText());
    return new BigInteger(1, bytes.bytes, bytes.offset, bytes.length).add(BigInteger.valueOf(step));
  }

  /** A leading one, which is then skipped, makes every number the same length. */
  private static BytesRef address(BigInteger number) {
    return new BytesRef(
        number.setBit(Byte.SIZE * IpAddresses.BYTES).toByteArray(), 1, IpAddresses.BYTES);
  }
}
