package dev.shardlab.field.types;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.DoubleNode;
import com.fasterxml.jackson.databind.node.FloatNode;
import dev.shardlab.column.Encoding;
import dev.shardlab.engine.BucketTraits;
import dev.shardlab.engine.HitsTraits;
import dev.shardlab.field.Bounds;
import dev.shardlab.field.Capability;
import dev.shardlab.field.FieldType;
import dev.shardlab.field.FieldValue;
import dev.shardlab.field.Match;
import dev.shardlab.field.Parameters;
import dev.shardlab.field.Sorting;
import dev.shardlab.format.ValueFormat;
import java.math.BigInteger;
import org.apache.lucene.sandbox.document.HalfFloatPoint;
import org.jspecify.annotations.Nullable;

/** {@code half_float}, {@code float} and {@code double}. */
final class FloatingPointType extends NumberType {
  private final boolean isDouble;
  private final boolean isHalf;

  FloatingPointType(Parameters parameters) {
    super(parameters, parameters.typeName().equals("double") ? Encoding.DOUBLE : Encoding.FLOAT);
    isDouble = name().equals("double");
    isHalf = name().equals("half_float");
    acceptNumberParameters();
    parameters.acceptNullValue(
        value -> {
          encodeText(value.text());
          return DoubleNode.valueOf(ValueFormat.number(value.text()));
        });
    parameters.acceptDimension();
    allow(Capability.COLLAPSE);
    if (isHalf) {
      deny(Capability.INDEX_SORT);
    } else {
      allow(Capability.MIN_MAX_SORT);
    }
  }

  @Override
  long encode(FieldValue value) {
    return value.token().isNumeric()
        ? encodeRounded(isDouble ? value.doubleValue() : value.floatValue())
        : encodeText(text(value));
  }

  /** A term finds the documents that were given the same number, however coarsely it is stored. */
  @Override
  public Match termQuery(String value, Match.Context context) {
    long stored = encodeText(value);
    return new Match.LongsBetween(stored, stored);
  }

  /** The ends of a range are not rounded to half floats. */
  @Override
  BigInteger nearest(String end, boolean floor, Bounds bounds, Match.Context context) {
    double number = parseNumber(end);
    return BigInteger.valueOf(sortable(requireFinite(number, number)));
  }

  @Override
  public double bucketEnd(double end) {
    return engineHas(BucketTraits.RANGE_ENDS_IN_FIELD_PRECISION)
        ? encoding().toDouble(encodeText(Double.toString(end)))
        : end;
  }

  @Override
  public Sorting sorting(FieldType stored, @Nullable String pattern) {
    return new Sorting(
        isDouble ? Sorting.KeyKind.DOUBLES : Sorting.KeyKind.FLOATS, format(null, null));
  }

  @Override
  protected JsonNode fetch(FieldValue value) {
    double given = parseNumber(value.text());
    double indexed = encoding().toDouble(encodeRounded(given));
    double shown = engineHas(HitsTraits.FIELDS_AS_INDEXED) ? indexed : given;
    return isDouble ? DoubleNode.valueOf(shown) : FloatNode.valueOf((float) shown);
  }

  long sortable(double number) {
    return isDouble ? Encoding.encodeDouble(number) : Encoding.encodeFloat((float) number);
  }

  private double parseNumber(String text) {
    double number = ValueFormat.number(text);
    return isDouble ? number : Float.parseFloat(text);
  }

  private long encodeText(String text) {
    return encodeRounded(parseNumber(text));
  }

  private long encodeRounded(double number) {
    double held =
        isHalf
            ? HalfFloatPoint.sortableShortToHalfFloat(
                HalfFloatPoint.halfFloatToSortableShort((float) number))
            : number;
    return sortable(requireFinite(held, number));
  }
}
