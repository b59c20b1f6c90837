package dev.shardlab.field.types;

import dev.shardlab.column.Encoding;
import dev.shardlab.engine.QueryTraits;
import dev.shardlab.field.Bounds;
import dev.shardlab.field.Capability;
import dev.shardlab.field.Match;
import dev.shardlab.field.Parameters;
import dev.shardlab.format.ValueFormat;
import java.math.BigInteger;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/** {@code unsigned_long}: stored less 2^63, so that the values sort as signed longs. */
final class UnsignedLongType extends WholeNumberType {
  private static final BigInteger OFFSET = BigInteger.ONE.shiftLeft(Long.SIZE - 1);

  UnsignedLongType(Parameters parameters) {
    super(parameters, Long.SIZE, Encoding.UNSIGNED_LONG);
    acceptNumberParameters();
    parameters.acceptDimension();
    deny(Capability.MIN_MAX_SORT);
  }

  @Override
  long encodeWhole(long number) {
    if (number < 0) {
      throw outOfRange(number);
    }
    return number ^ Long.MIN_VALUE;
  }

  @Override
  long encodeWhole(BigInteger number) {
    if (number.signum() < 0 || number.bitLength() > Long.SIZE) {
      throw outOfRange(number);
    }
    return number.subtract(OFFSET).longValue();
  }

  @Override
  boolean fitsQuery(String text) {
    return true;
  }

  @Override
  public Match rangeQuery(Bounds bounds, Match.Context context) {
    Match match = super.rangeQuery(bounds, context);
    boolean belowGreatest =
        !bounds.includeTo()
            && match instanceof Match.LongsBetween between
            && between.to() == Long.MAX_VALUE - 1;
    return belowGreatest && engineHas(QueryTraits.FAULTY_UNSIGNED_RANGES) && !context.exact()
        ? Match.NONE
        : match;
  }

  @Override
  BigInteger nearest(String end, boolean floor, Bounds bounds, Match.Context context) {
    BigInteger nearest = super.nearest(end, floor, bounds, context);
    if (nearest.signum() < 0 && engineHas(QueryTraits.FAULTY_UNSIGNED_RANGES)) {
      throw outOfRange(end);
    }
    return nearest.subtract(OFFSET);
  }

  @Override
  public double bucketEnd(double end) {
    return end;
  }

  /** The engines ignore a pattern. */
  @Override
  public ValueFormat format(@Nullable String pattern, @Nullable ZoneId zone) {
    super.format(null, zone);
    return new ValueFormat.UnsignedLong();
  }

  @Override
  public ScriptView scriptView() {
    return new ScriptView(
        BigInteger.class, (stored, terms) -> ValueFormat.UnsignedLong.toBigInteger(stored));
  }
}
