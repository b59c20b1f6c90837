package dev.shardlab.document;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.column.Encoding;
import dev.shardlab.engine.EngineException;
import dev.shardlab.format.IpAddresses;
import dev.shardlab.json.Options;
import dev.shardlab.mapping.FieldType;
import dev.shardlab.mapping.FieldType.Numeric;
import dev.shardlab.mapping.Numbers;
import dev.shardlab.mapping.Ranges;
import dev.shardlab.time.DateMath;
import dev.shardlab.time.Instants;
import java.net.InetAddress;
import java.time.ZoneOffset;
import java.util.Arrays;
import org.apache.lucene.document.InetAddressPoint;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;

/** Reads the value of a range field. An exclusive end becomes the next value inwards. */
final class RangeValues {
  /** {@code step} leads from the written value to the first one inside the range. */
  private record End(@Nullable JsonNode value, int step) {
    static End read(Options options, String inclusive, String exclusive, int inwards) {
      JsonNode closed = options.node(inclusive);
      JsonNode open = options.node(exclusive);
      return open != null ? new End(open, inwards) : new End(closed, 0);
    }
  }

  private RangeValues() {}

  static BytesRef read(FieldType bound, JsonNode value, boolean coerce) {
    if (bound instanceof FieldType.Ip && value.isTextual()) {
      IpAddresses.Block block = IpAddresses.parseBlock(value.asText());
      return Ranges.of(block.first(), block.last());
    }
    BytesRef range =
        Options.read(
            "range",
            "illegal_argument_exception",
            value,
            options -> {
              End lower = End.read(options, "gte", "gt", 1);
              End upper = End.read(options, "lte", "lt", -1);
              return bound instanceof FieldType.Ip
                  ? Ranges.of(address(lower, (byte) 0), address(upper, (byte) -1))
                  : Ranges.of(
                      number(bound, lower, false, coerce), number(bound, upper, true, coerce));
            });
    if (Ranges.lowerAddress(range).compareTo(Ranges.upperAddress(range)) > 0) {
      throw EngineException.illegalArgument("the range " + value + " starts after it ends");
    }
    return range;
  }

  private static long number(FieldType bound, End end, boolean upper, boolean coerce) {
    JsonNode value = end.value();
    if (value == null) {
      return extreme(bound, upper);
    }
    if (bound instanceof FieldType.Date date) {
      return end.step()
          + Instants.toMillis(
              DateMath.parse(
                  value.asText(), date.format(), RangeValues::noClock, false, ZoneOffset.UTC));
    }
    if (value.isTextual() && !coerce) {
      throw EngineException.illegalArgument(
          "a number was passed as a string, and [coerce] is false");
    }
    return Numbers.encode((Numeric) bound, value.asText(), coerce) + end.step();
  }

  private static long noClock() {
    throw EngineException.badRequest("parse_exception", "[now] cannot be used in a document");
  }

  private static long extreme(FieldType bound, boolean upper) {
    double infinity = upper ? Double.POSITIVE_INFINITY : Double.NEGATIVE_INFINITY;
    if (bound == Numeric.FLOAT) {
      return Encoding.encodeFloat((float) infinity);
    } else if (bound == Numeric.DOUBLE) {
      return Encoding.encodeDouble(infinity);
    }
    return bound == Numeric.INTEGER ? (int) infinity : (long) infinity;
  }

  private static BytesRef address(End end, byte openByte) {
    byte[] bytes = new byte[IpAddresses.BYTES];
    JsonNode value = end.value();
    if (value == null) {
      Arrays.fill(bytes, openByte);
      return new BytesRef(bytes);
    }
    BytesRef address = IpAddresses.parse(value.asText());
    if (end.step() == 0) {
      return address;
    }
    try {
      InetAddress written = InetAddressPoint.decode(BytesRef.deepCopyOf(address).bytes);
      return new BytesRef(
          InetAddressPoint.encode(
              end.step() > 0
                  ? InetAddressPoint.nextUp(written)
                  : InetAddressPoint.nextDown(written)));
    } catch (ArithmeticException e) {
      throw EngineException.illegalArgument("no address lies beyond [" + value.asText() + "]");
    }
  }
}
