package dev.shardlab.query.feature;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.engine.EngineException;
import dev.shardlab.field.FieldType;
import dev.shardlab.json.Options;
import dev.shardlab.mapping.Field;
import dev.shardlab.mapping.FieldRead;
import dev.shardlab.query.Clause;
import dev.shardlab.query.MatchAllOrNone;
import dev.shardlab.query.Plan;
import dev.shardlab.query.Query;
import dev.shardlab.query.ShardContext;
import java.util.stream.Stream;

/**
 * {@code distance_feature}: a score of 1 at the origin, and of a half at the distance {@code
 * pivot}.
 */
public record DistanceFeatureQuery(String field, JsonNode origin, String pivot) implements Query {
  public static Query parse(Clause clause) {
    return clause.options(
        Options.X_CONTENT,
        options ->
            new DistanceFeatureQuery(
                options.requiredString("field"),
                options.required("origin"),
                options.requiredString("pivot")));
  }

  @Override
  public Stream<FieldRead> reads() {
    boolean isTime = pivot.matches(".*(\\d(d|h|s|ms|micros|nanos))");
    return Stream.of(
        FieldRead.filter(
            field,
            isTime
                ? FieldRead.Use.DATE
                : pivot.matches(".*\\dm") ? FieldRead.Use.ANY : FieldRead.Use.GEO));
  }

  @Override
  public Plan plan(ShardContext context) {
    Field mapped = context.reader().field(field);
    if (mapped == null) {
      return MatchAllOrNone.NONE;
    }
    FieldType.Distance distance = mapped.type().featureDistance(origin, context::nowMillis);
    double half = distance.parseLength().applyAsDouble(pivot);
    if (!(half > 0)) {
      throw EngineException.illegalArgument("pivotDistance must be > 0, got " + pivot);
    }
    return new FeaturePlan(
        mapped.path(),
        (stored, boost) ->
            (float) (boost * (half / (half + distance.fromOrigin().applyAsDouble(stored)))));
  }
}
