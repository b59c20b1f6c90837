package dev.shardlab.hits.sort;

import dev.shardlab.column.Column;
import dev.shardlab.column.Encoding;
import dev.shardlab.engine.EngineException;
import dev.shardlab.engine.HitsTraits;
import dev.shardlab.field.Capability;
import dev.shardlab.field.FieldType;
import dev.shardlab.field.Sorting;
import dev.shardlab.format.ValueFormat;
import dev.shardlab.json.Options;
import dev.shardlab.mapping.Field;
import dev.shardlab.mapping.FieldRead;
import dev.shardlab.mapping.IndexSort;
import dev.shardlab.query.ParseContext;
import dev.shardlab.query.ShardContext;
import java.util.Comparator;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A sort by the values of a field. */
public record FieldSort(
    String field,
    boolean descending,
    SortMode mode,
    String missing,
    @Nullable String unmappedType,
    @Nullable String numericType,
    @Nullable String format,
    @Nullable NestedSort nested)
    implements SortKey {

  private static final String FIRST = "_first";
  private static final String LAST = "_last";

  static FieldSort parse(String field, Options options, ParseContext context) {
    boolean descending = Sort.isDescending(options, false);
    String numericType = options.string("numeric_type");
    if (numericType != null
        && !Set.of("long", "double", "date", "date_nanos").contains(numericType)) {
      throw options.invalid("numeric_type", "long, double, date or date_nanos");
    }
    return new FieldSort(
        field,
        descending,
        SortMode.parse(options, descending),
        options.string("missing", LAST),
        options.string("unmapped_type"),
        numericType,
        context.engine().has(HitsTraits.SORT_FORMAT) ? options.string("format") : null,
        NestedSort.parse(options, context));
  }

  @Override
  public Stream<FieldRead> reads() {
    return Stream.concat(
        Stream.of(FieldRead.filter(field, FieldRead.Use.SORT).optionalIf(unmappedType != null)),
        Stream.ofNullable(nested).flatMap(NestedSort::reads));
  }

  @Override
  public KeyReader bind(ShardContext context) {
    Field mapped = context.reader().field(field);
    FieldType stored = storedType(context);
    if (mapped != null) {
      mapped.requireDocValues();
    }
    Sorting own = sorting(stored, stored);
    Field read = mapped != null && context.seesDocValuesOf(mapped) ? mapped : null;
    FieldReader reader = new FieldReader(context, read, nested);
    if (own.kind() == Sorting.KeyKind.TERMS) {
      if (mode.isArithmetic() || numericType != null) {
        throw context
            .queries()
            .refusal(
                "[numeric_type] and the modes sum, avg and median need a number, and [%s] is a %s"
                    .formatted(field, stored.name()));
      }
      return new TermKeyReader(this, context, read, reader, own.format());
    }
    Sorting sorting = sorting(context);
    if (sorting.kind() != Sorting.KeyKind.LONGS) {
      return realKeys(reader, stored.encoding(), sorting.kind() == Sorting.KeyKind.FLOATS);
    }
    stored.format(format, null); // Refuses a format that the field cannot have.
    return new LongKeyReader(this, context, reader, stored.encoding(), sorting);
  }

  /** The field's type on this shard, or else its {@code unmapped_type}. */
  public FieldType storedType(ShardContext context) {
    Field mapped = context.reader().field(field);
    return mapped == null ? unmappedType(context) : mapped.type();
  }

  /** How its values are compared and shown, after any {@code numeric_type}. */
  public Sorting sorting(ShardContext context) {
    FieldType stored = storedType(context);
    return sorting(
        numericType == null ? stored : context.reader().mapping().anonymousType(field, numericType),
        stored);
  }

  /** The shard's value that comes first, deleted documents included; null if it has none. */
  public @Nullable ShardExtreme extreme(ShardContext context) {
    Field mapped = fieldWithMinMax(context);
    if (mapped == null) {
      return null;
    }
    return context.reader().snapshot().segments().stream()
        .map(segment -> segment.column(mapped.path()))
        .filter(column -> column.valueCount() > 0)
        .map(
            column ->
                SortValue.stored(
                    descending ? column.max() : column.min(), column, mapped.encoding()))
        .min(descending ? Comparator.reverseOrder() : Comparator.naturalOrder())
        .map(value -> new ShardExtreme(value, sorting(context).keyType()))
        .orElse(null);
  }

  public boolean hasValues(int segment, ShardContext context) {
    Field mapped = context.reader().field(field);
    return mapped != null
        && context.reader().segment(segment).column(mapped.path()).valueCount() > 0;
  }

  /** Whether the segment has values, deleted ones included, and all come before this one. */
  public boolean precedes(int segment, SortValue value, ShardContext context) {
    Field mapped = fieldWithMinMax(context);
    if (mapped == null || !missing.equals(LAST) || !hasValues(segment, context)) {
      return false;
    }
    Column column = context.reader().segment(segment).column(mapped.path());
    int order =
        SortValue.stored(descending ? column.min() : column.max(), column, mapped.encoding())
            .compareTo(value);
    return descending ? order > 0 : order < 0;
  }

  private @Nullable Field fieldWithMinMax(ShardContext context) {
    Field mapped = context.reader().field(field);
    return mapped != null
            && mapped.isIndexed()
            && mapped.supports(Capability.MIN_MAX_SORT)
            && readsValuesAsStored(mapped)
        ? mapped
        : null;
  }

  private boolean readsValuesAsStored(Field mapped) {
    return nested == null
        && !mode.isArithmetic()
        && (numericType == null || numericType.equals(mapped.typeName()))
        && (!mapped.encoding().hasDictionary() || missing.equals(FIRST) || missing.equals(LAST));
  }

  boolean ordersLike(IndexSort stored) {
    return field.equals(stored.field().path())
        && descending == stored.descending()
        && mode == (stored.byMax() ? SortMode.MAX : SortMode.MIN)
        && missing.equals(stored.missingFirst() ? FIRST : LAST)
        && numericType == null
        && nested == null;
  }

  boolean missingIsValue() {
    return !missing.equals(FIRST) && !missing.equals(LAST);
  }

  /** Whether a document without a value has the least key, not the greatest. */
  boolean missingIsLeast() {
    return missing.equals(FIRST) != descending;
  }

  /** What a document without a value sorts as, among fractions. */
  double missingReal() {
    double extreme = missingIsLeast() ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY;
    return missingIsValue() ? ValueFormat.number(missing) : extreme;
  }

  private FieldType unmappedType(ShardContext context) {
    if (unmappedType == null) {
      throw context.queries().refusal("No mapping found for [" + field + "] in order to sort on");
    }
    try {
      FieldType type =
          context
              .reader()
              .mapping()
              .anonymousType(field, unmappedType.equals("string") ? "keyword" : unmappedType);
      type.requireDocValues();
      return type;
    } catch (EngineException e) {
      throw EngineException.illegalArgument(
          "[unmapped_type] cannot be [" + unmappedType + "]: " + e.reason());
    }
  }

  private Sorting sorting(FieldType sortedAs, FieldType stored) {
    Sorting sorting = sortedAs.sorting(stored, format);
    if (sorting == null) {
      throw EngineException.illegalArgument(
          "can't sort on the " + sortedAs.name() + " field [" + field + "]");
    }
    return sorting;
  }

  private KeyReader realKeys(FieldReader reader, Encoding encoding, boolean floats) {
    double absent = missingReal();
    return new DoubleKeyReader() {
      @Override
      public double real(int segment, int doc) {
        int count = reader.read(segment, doc);
        double value = count == 0 ? absent : mode.of(reader.values(), count, encoding);
        return floats ? (float) value : value;
      }

      @Override
      public void read(int segment, int[] docs, int count, long[] into) {
        if (!reader.readOneEach(segment, docs, count, into)) {
          DoubleKeyReader.super.read(segment, docs, count, into);
          return;
        }

        for (int i = 0; i < count; i++) {
          into[i] = key(into[i]);
        }
      }

      @Override
      public long @Nullable [] leastRanks(int segment, int blockSize) {
        return reader.leastRanks(segment, blockSize, FieldSort.this, this::key, missingKey());
      }

      private long key(long stored) {
        return Encoding.encodeDouble(encoding.toDouble(stored));
      }

      @Override
      public long missingKey() {
        return Encoding.encodeDouble(floats ? (float) absent : absent);
      }

      @Override
      public boolean areFloats() {
        return floats;
      }
    };
  }
}
