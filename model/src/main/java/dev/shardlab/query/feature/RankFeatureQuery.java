package dev.shardlab.query.feature;

import dev.shardlab.column.Column;
import dev.shardlab.column.Encoding;
import dev.shardlab.engine.EngineException;
import dev.shardlab.field.Capability;
import dev.shardlab.json.Options;
import dev.shardlab.mapping.Field;
import dev.shardlab.mapping.FieldRead;
import dev.shardlab.query.Clause;
import dev.shardlab.query.MatchAllOrNone;
import dev.shardlab.query.Plan;
import dev.shardlab.query.Query;
import dev.shardlab.query.ShardContext;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * {@code rank_feature}.
 *
 * @param parameter the pivot, or a logarithm's scaling factor; NaN for the shard's own pivot
 */
public record RankFeatureQuery(String field, Curve curve, float parameter, float exponent)
    implements Query {
  /** The bits of a float that the field leaves out. */
  private static final int DROPPED_BITS = 15;

  public enum Curve {
    SATURATION,
    LOG,
    SIGMOID,
    LINEAR
  }

  public static Query parse(Clause clause) {
    return clause.options(
        Options.X_CONTENT,
        options -> {
          String field = options.requiredString("field");
          List<RankFeatureQuery> given =
              Arrays.stream(Curve.values())
                  .map(
                      curve ->
                          options.object(
                              curve.name().toLowerCase(Locale.ROOT),
                              own -> read(field, curve, own)))
                  .filter(Objects::nonNull)
                  .toList();
          if (given.size() > 1) {
            throw options.error(
                "Can only specify one of [log], [saturation], [sigmoid] and [linear]");
          }
          return given.isEmpty()
              ? new RankFeatureQuery(field, Curve.SATURATION, Float.NaN, 1)
              : given.get(0);
        });
  }

  private static RankFeatureQuery read(String field, Curve curve, Options options) {
    return switch (curve) {
      case SATURATION ->
          new RankFeatureQuery(field, curve, (float) options.number("pivot", Double.NaN), 1);
      case LOG -> new RankFeatureQuery(field, curve, required(options, "scaling_factor"), 1);
      case SIGMOID ->
          new RankFeatureQuery(
              field, curve, required(options, "pivot"), required(options, "exponent"));
      case LINEAR -> new RankFeatureQuery(field, curve, 1, 1);
    };
  }

  private static float required(Options options, String name) {
    if (!options.has(name)) {
      throw options.error("Required [" + name + "]");
    }
    return (float) options.number(name, 0);
  }

  @Override
  public Stream<FieldRead> reads() {
    return Stream.of(FieldRead.filter(field, FieldRead.Use.NUMBER));
  }

  @Override
  public Plan plan(ShardContext context) {
    Field mapped = context.reader().field(field);
    if (mapped == null) {
      return MatchAllOrNone.NONE;
    } else if (!mapped.supports(Capability.RANK_FEATURE)) {
      throw EngineException.illegalArgument(
          "[rank_feature] query only works on [rank_feature] fields and features of [rank_features] fields, not ["
              + mapped.typeName()
              + "]");
    }
    boolean inverted = mapped.supports(Capability.NEGATIVE_IMPACT);
    if (inverted && curve == Curve.LOG) {
      throw EngineException.illegalArgument(
          "Cannot use the [log] function with a field that has a negative score impact");
    } else if (parameter <= 0 || !(exponent > 0) || (curve == Curve.LOG && !(parameter >= 1))) {
      throw EngineException.illegalArgument(
          "[pivot] and [exponent] must be above 0, and [scaling_factor] at least 1");
    }
    float pivot = Float.isNaN(parameter) ? typicalValue(mapped, context) : parameter;
    return new FeaturePlan(
        mapped.path(),
        (stored, boost) -> score((float) Encoding.FLOAT.toDouble(stored), pivot, boost));
  }

  private float score(float value, float pivot, float boost) {
    return switch (curve) {
      case SATURATION -> boost * (1 - pivot / (value + pivot));
      case LOG -> (float) (boost * Math.log(parameter + value));
      case SIGMOID ->
          (float)
              (boost
                  * (1
                      - Math.pow(pivot, exponent)
                          / (Math.pow(value, exponent) + Math.pow(pivot, exponent))));
      case LINEAR -> boost * value;
    };
  }

  /** Lucene averages the values' bits, which comes close to their geometric mean. */
  private static float typicalValue(Field field, ShardContext context) {
    long sum = 0;
    long count = 0;
    for (int segment = 0; segment < context.reader().segmentCount(); segment++) {
      Column column = context.reader().indexed(segment, field).column();
      for (int index = 0; index < column.valueCount(); index++) {
        sum += column.value(index) >>> DROPPED_BITS;
      }
      count += column.valueCount();
    }
    return count == 0
        ? 1
        : Float.intBitsToFloat((int) (float) ((double) sum / count) << DROPPED_BITS);
  }
}
