package dev.shardlab.query.geo;

import dev.shardlab.column.Column;
import dev.shardlab.engine.EngineException;
import dev.shardlab.engine.QueryTraits;
import dev.shardlab.fielddata.FieldData;
import dev.shardlab.geo.GeoBox;
import dev.shardlab.geo.GeoPoint;
import dev.shardlab.geo.shape.Geometries;
import dev.shardlab.geo.shape.Orientation;
import dev.shardlab.geo.shape.Shape;
import dev.shardlab.json.Options;
import dev.shardlab.mapping.FieldRead;
import dev.shardlab.query.BoostedOrNamed;
import dev.shardlab.query.Clause;
import dev.shardlab.query.MatchAllOrNone;
import dev.shardlab.query.Plan;
import dev.shardlab.query.Query;
import dev.shardlab.query.ShardContext;
import dev.shardlab.query.plan.BoolPlan;
import dev.shardlab.query.plan.ColumnPlan;
import dev.shardlab.query.plan.ConstantPlan;
import java.util.List;
import java.util.Set;
import java.util.function.LongPredicate;
import java.util.stream.Stream;
import org.apache.lucene.document.ShapeField.QueryRelation;
import org.apache.lucene.geo.Component2D;
import org.apache.lucene.geo.LatLonGeometry;
import org.apache.lucene.geo.Line;
import org.apache.lucene.geo.Point;
import org.apache.lucene.geo.Rectangle;
import org.apache.lucene.util.FixedBitSet;

/** {@code geo_shape}, on a field of shapes or of points. */
public record GeoShapeQuery(GeoField field, Shape shape, QueryRelation relation) implements Query {
  private static final Set<Shape.Kind> AREAS =
      Set.of(Shape.Kind.POLYGON, Shape.Kind.MULTIPOLYGON, Shape.Kind.ENVELOPE, Shape.Kind.CIRCLE);

  public static Query parse(Clause clause) {
    Query parsed =
        clause.options(
            options -> {
              boolean ignoreUnmapped = options.flag("ignore_unmapped", false);
              GeoField field =
                  new GeoField(
                      clause.remainingField(options), ignoreUnmapped, GeoValidation.STRICT);
              return Options.read(
                  "geo_shape",
                  Options.PARSING,
                  options.required(field.path()),
                  body -> read(field, body));
            });
    // The engines' parser for this query starts from a boost of 0.
    return clause.body().has("boost") ? parsed : new BoostedOrNamed(parsed, 0, null);
  }

  private static Query read(GeoField field, Options options) {
    if (options.has("indexed_shape")) {
      throw EngineException.unsupported("an [indexed_shape] outside a search, or without an [id],");
    }
    options.unsupported("strategy");
    QueryRelation relation =
        EngineException.renamingPlain(
            Options.PARSING, () -> options.choice("relation", QueryRelation.INTERSECTS));
    return new GeoShapeQuery(field, Shape.parse(options.required("shape"), false, true), relation);
  }

  @Override
  public Stream<FieldRead> reads() {
    return field.reads();
  }

  @Override
  public Plan plan(ShardContext context) {
    boolean onGrid = context.engine().has(QueryTraits.QUERY_SHAPES_ON_GRID);
    List<LatLonGeometry> geometries =
        Geometries.of(shape, Orientation.RIGHT).stream()
            .map(each -> onGrid ? Geometries.onGrid(each) : each)
            .toList();
    if (relation == QueryRelation.WITHIN && geometries.stream().anyMatch(Line.class::isInstance)) {
      throw EngineException.illegalArgument(
          "Field [" + field.path() + "] does not support WITHIN queries with line geometries");
    }
    return field.plan(
        context,
        path -> onPoints(path, geometries, context),
        path ->
            geometries.isEmpty() ? MatchAllOrNone.NONE : new ShapePlan(path, relation, geometries));
  }

  private Plan onPoints(String path, List<LatLonGeometry> geometries, ShardContext context) {
    if (!context.engine().has(QueryTraits.ANY_SHAPE_QUERY_ON_POINTS)) {
      if (relation != QueryRelation.INTERSECTS
          || !shape.parts().allMatch(part -> AREAS.contains(part.kind()))) {
        throw context
            .queries()
            .refusal(
                "Field [" + path + "] holds points, which can only be asked to intersect an area");
      }
      if (shape.kind() == Shape.Kind.GEOMETRYCOLLECTION && !geometries.isEmpty()) {
        // There a point must lie in every member, and the query does not score.
        List<Plan> members =
            shape.members().stream()
                .map(member -> new GeoShapeQuery(field, member, relation).plan(context))
                .toList();
        return new ConstantPlan(BoolPlan.of(List.of(), members, List.of(), List.of(), 0));
      }
    }
    if (geometries.isEmpty()) {
      return MatchAllOrNone.NONE;
    } else if (relation == QueryRelation.INTERSECTS
        && geometries.size() == 1
        && geometries.get(0) instanceof Rectangle box) {
      return new GeoBoxQuery(field, new GeoBox(box.maxLat, box.minLon, box.minLat, box.maxLon))
          .plan(context);
    }
    return new PointsInShape(path, relation, geometries);
  }

  /** All of a document's points together are its shape. */
  private record PointsInShape(String path, QueryRelation relation, List<LatLonGeometry> geometries)
      implements ColumnPlan {
    @Override
    public FixedBitSet docs(FieldData data) {
      Column points = data.column();
      FixedBitSet docs = points.present().clone();
      LongPredicate inside = inside(geometries);
      switch (relation) {
        case INTERSECTS -> docs.and(points.matching(inside));
        case DISJOINT -> docs.andNot(points.matching(inside));
        case WITHIN -> docs.andNot(points.matching(inside.negate()));
        case CONTAINS -> {
          for (LatLonGeometry part : geometries) {
            data.budget().check();
            docs.and(
                part instanceof Point
                    ? points.matching(inside(List.of(part)))
                    : new FixedBitSet(docs.length()));
          }
        }
      }
      return docs;
    }

    private static LongPredicate inside(List<LatLonGeometry> geometries) {
      Component2D area = LatLonGeometry.create(geometries.toArray(LatLonGeometry[]::new));
      return point -> area.contains(GeoPoint.decodeLon(point), GeoPoint.decodeLat(point));
    }
  }
}
