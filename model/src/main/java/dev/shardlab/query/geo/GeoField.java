package dev.shardlab.query.geo;

import dev.shardlab.field.Capability;
import dev.shardlab.field.ValueType;
import dev.shardlab.json.Options;
import dev.shardlab.mapping.Field;
import dev.shardlab.mapping.FieldRead;
import dev.shardlab.query.Clause;
import dev.shardlab.query.MatchAllOrNone;
import dev.shardlab.query.Plan;
import dev.shardlab.query.ShardContext;
import dev.shardlab.query.term.FieldSearch;
import java.util.function.Function;
import java.util.stream.Stream;

/** The field of a geo query, and the options that all such queries have. */
public record GeoField(String path, boolean ignoreUnmapped, GeoValidation validation) {
  /** Call once the query's other options have been read: the key that remains is the field. */
  static GeoField parse(Clause clause, Options options, String errorType) {
    boolean ignoreUnmapped = options.flag("ignore_unmapped", false);
    GeoValidation validation = options.choice("validation_method", GeoValidation.STRICT);
    return new GeoField(clause.remainingField(options, errorType), ignoreUnmapped, validation);
  }

  Stream<FieldRead> reads() {
    return Stream.of(FieldRead.filter(path, FieldRead.Use.GEO).optionalIf(ignoreUnmapped));
  }

  /** Hands {@code search} the path of the field's column. */
  Plan plan(ShardContext context, Function<String, Plan> search) {
    Field field = context.reader().field(path);
    if (field == null && ignoreUnmapped) {
      return MatchAllOrNone.NONE;
    }
    if (field == null || field.type().valueType() != ValueType.GEO_POINT) {
      throw context.queries().refusal("failed to find geo_point field [" + path + "]");
    }
    return search.apply(field.path());
  }

  /** The same for a query that also takes a field of shapes. */
  Plan plan(
      ShardContext context, Function<String, Plan> onPoints, Function<String, Plan> onShapes) {
    Field field = context.reader().field(path);
    return field != null && field.supports(Capability.SHAPES)
        ? onShapes.apply(new FieldSearch(field, context).field().path())
        : plan(context, onPoints);
  }
}
