package dev.shardlab.field.types;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.column.Encoding;
import dev.shardlab.engine.EngineException;
import dev.shardlab.engine.MappingTraits;
import dev.shardlab.field.Bounds;
import dev.shardlab.field.Capability;
import dev.shardlab.field.FieldType;
import dev.shardlab.field.FieldValue;
import dev.shardlab.field.Match;
import dev.shardlab.field.Parameters;
import dev.shardlab.field.ValueSink;
import dev.shardlab.field.ValueType;
import dev.shardlab.format.IpAddresses;
import dev.shardlab.format.ValueFormat;
import dev.shardlab.json.Json;
import dev.shardlab.json.Options;
import dev.shardlab.time.DateFormat;
import java.math.BigInteger;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.function.Predicate;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;

/**
 * {@code integer_range}, {@code date_range}, {@code ip_range} and the like, stored as {@link
 * Ranges} describes. Here an end is an unsigned number, so that addresses and longs are handled
 * alike.
 */
final class RangeType extends FieldType {
  private static final BigInteger LONG_OFFSET = BigInteger.ONE.shiftLeft(Long.SIZE - 1);

  /** The stored ranges that stand in a relation to the one that a query asks for. */
  private record Related(Bounds.Relation relation, BytesRef asked) implements Predicate<BytesRef> {
    @Override
    public boolean test(BytesRef stored) {
      return switch (relation) {
        case INTERSECTS -> atMost(stored, 0, asked, 1) && atMost(asked, 0, stored, 1);
        case CONTAINS -> atMost(stored, 0, asked, 0) && atMost(asked, 1, stored, 1);
        case WITHIN -> atMost(asked, 0, stored, 0) && atMost(stored, 1, asked, 1);
      };
    }

    /** Compares two ends of ranges: 0 is a lower end, and 1 an upper. */
    private static boolean atMost(BytesRef left, int leftEnd, BytesRef right, int rightEnd) {
      int length = left.length / 2;
      int from = left.offset + leftEnd * length;
      int other = right.offset + rightEnd * length;
      return Arrays.compareUnsigned(
              left.bytes, from, from + length, right.bytes, other, other + length)
          <= 0;
    }
  }

  private final FieldType ends;
  private final int bytesPerEnd;

  RangeType(Parameters parameters) {
    super(parameters, ValueType.RANGE, Encoding.RANGE);
    parameters.acceptCommon();
    NumberType.readCoerce(parameters);
    if (engineHas(MappingTraits.LENIENT_RANGES)) {
      parameters.acceptIgnoreMalformed();
    }
    ends = FieldTypes.create(parameters.as(name().replace("_range", "")));
    bytesPerEnd = ends instanceof IpType ? IpAddresses.BYTES : Long.BYTES;
    if (ends instanceof DateType) {
      DateType.readPattern(parameters.get("format"), DateFormat.DEFAULT_PATTERN);
      parameters.get("locale").string();
    }
    deny(Capability.DOCVALUE_FIELDS);
  }

  @Override
  public FieldType rangeEnds() {
    return ends;
  }

  @Override
  public void parse(FieldValue value, ValueSink into) {
    into.add(encode(value));
  }

  private BytesRef encode(FieldValue value) {
    BytesRef range;
    if (ends instanceof IpType && value.tree().isTextual()) {
      IpAddresses.Cidr block = IpAddresses.parseCidr(value.text());
      range = term(unsigned(block.first()), unsigned(block.last()));
    } else {
      range =
          Options.read(
              "range",
              "illegal_argument_exception",
              value.tree(),
              options -> term(readEnd(options, "gte", "gt", 1), readEnd(options, "lte", "lt", -1)));
    }
    if (range == null) {
      throw EngineException.illegalArgument("the range " + value.tree() + " starts after it ends");
    }
    return range;
  }

  @Override
  public Match rangeQuery(Bounds bounds, Match.Context context) {
    BytesRef asked = null;
    if (ends instanceof IpType) {
      asked =
          term(
              end(bounds.from(), bounds.includeFrom(), 1),
              end(bounds.to(), bounds.includeTo(), -1));
    } else if (ends.rangeQuery(bounds, context) instanceof Match.LongsBetween longs) {
      asked = term(unsigned(longs.from()), unsigned(longs.to()));
    }
    if (asked == null) {
      throw EngineException.illegalArgument("the range on [" + path() + "] ends before it starts");
    }
    return new Match.TermsWhere(new Related(bounds.relation(), asked));
  }

  @Override
  public ValueFormat format(@Nullable String pattern, @Nullable ZoneId zone) {
    if (!(ends instanceof DateType)) {
      super.format(pattern, zone);
    }
    return ends.format(pattern, zone);
  }

  @Override
  public Fetcher fetcher(@Nullable String format) {
    Fetcher ofEnds = ends.fetcher(format);
    return value -> {
      encode(value); // Refuses a malformed range.
      if (!value.tree().isObject()) {
        return value.tree();
      }
      ObjectNode shown = Json.object();
      value
          .tree()
          .forEachEntry(
              (name, end) ->
                  shown.set(name, end.isNull() ? end : ofEnds.fetch(FieldValue.of(end))));
      return shown;
    };
  }

  @Override
  public ScriptView scriptView() {
    return new ScriptView(
        Object.class,
        (stored, terms) -> {
          throw EngineException.unsupported("reading the range field [" + path() + "] in a script");
        });
  }

  private BigInteger readEnd(Options options, String inclusive, String exclusive, int inwards) {
    JsonNode closed = options.node(inclusive);
    JsonNode open = options.node(exclusive);
    return end(open == null ? closed : open, open == null, inwards);
  }

  /** An exclusive end becomes the next value inwards. */
  private BigInteger end(@Nullable JsonNode value, boolean inclusive, int inwards) {
    if (value == null) {
      return openEnd(-inwards * Double.POSITIVE_INFINITY);
    }
    BigInteger end;
    if (ends instanceof DateType date) {
      end = unsigned(date.encodeRangeEnd(value.asText(), inclusive == (inwards < 0)));
    } else if (ends instanceof NumberType number) {
      end = unsigned(number.encode(FieldValue.of(value)));
    } else {
      end = unsigned(IpAddresses.parse(value.asText()));
    }
    return inclusive ? end : end.add(BigInteger.valueOf(inwards));
  }

  private BigInteger openEnd(double infinity) {
    if (ends instanceof IpType) {
      return infinity < 0
          ? BigInteger.ZERO
          : BigInteger.ONE.shiftLeft(Byte.SIZE * bytesPerEnd).subtract(BigInteger.ONE);
    } else if (ends instanceof FloatingPointType floating) {
      return unsigned(floating.sortable(infinity));
    }
    return unsigned(ends.name().equals("integer") ? (int) infinity : (long) infinity);
  }

  /** Null if the range is empty. */
  private @Nullable BytesRef term(BigInteger lower, BigInteger upper) {
    if (lower.compareTo(upper) > 0) {
      return null;
    }
    int bits = Byte.SIZE * bytesPerEnd;
    // A leading one, which is then skipped, gives every term the same length.
    return new BytesRef(
        lower.shiftLeft(bits).or(upper).setBit(2 * bits).toByteArray(), 1, 2 * bytesPerEnd);
  }

  private static BigInteger unsigned(long stored) {
    return BigInteger.valueOf(stored).add(LONG_OFFSET);
  }

  private static BigInteger unsigned(BytesRef address) {
    return new BigInteger(1, address.bytes, address.offset, address.length);
  }
}
