package dev.shardlab.query.geo;

import dev.shardlab.engine.EngineException;
import dev.shardlab.fielddata.FieldData;
import dev.shardlab.geo.GeoPoint;
import dev.shardlab.json.Options;
import dev.shardlab.mapping.FieldRead;
import dev.shardlab.query.Clause;
import dev.shardlab.query.Plan;
import dev.shardlab.query.Query;
import dev.shardlab.query.ShardContext;
import dev.shardlab.query.plan.ColumnPlan;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.lucene.geo.GeoEncodingUtils;
import org.apache.lucene.geo.LatLonGeometry;
import org.apache.lucene.geo.Polygon;
import org.apache.lucene.util.FixedBitSet;

/** {@code geo_polygon}, which older maps saved as their filter. */
public record GeoPolygonQuery(GeoField field, List<GeoPoint> corners) implements Query {
  private static final int MIN_CORNERS = 3;

  public static Query parse(Clause clause) {
    return clause.options(
        options -> {
          GeoField field = GeoField.parse(clause, options, Options.ILLEGAL_ARGUMENT);
          List<GeoPoint> ring =
              new ArrayList<>(
                  Objects.requireNonNull(
                      options.object(
                          field.path(),
                          shape -> shape.list("points").stream().map(GeoPoint::parse).toList())));
          if (!ring.isEmpty() && !ring.get(0).equals(ring.get(ring.size() - 1))) {
            ring.add(ring.get(0));
          }
          if (ring.size() <= MIN_CORNERS) {
            throw EngineException.illegalArgument("too few points defined for geo_polygon query");
          }
          return new GeoPolygonQuery(field, List.copyOf(ring));
        });
  }

  @Override
  public Stream<FieldRead> reads() {
    return field.reads();
  }

  @Override
  public Plan plan(ShardContext context) {
    return field.plan(
        context,
        path ->
            new Inside(
                path,
                corners.stream()
                    .map(corner -> field.validation().apply(corner).normalized())
                    .toList()));
  }

  private record Inside(String path, List<GeoPoint> ring) implements ColumnPlan {
    @Override
    public FixedBitSet docs(FieldData data) {
      Polygon polygon =
          new Polygon(
              ring.stream().mapToDouble(GeoPoint::lat).toArray(),
              ring.stream().mapToDouble(GeoPoint::lon).toArray());
      var inside = GeoEncodingUtils.createComponentPredicate(LatLonGeometry.create(polygon));
      return data.column()
          .matching(
              point -> {
                data.budget().step();
                return inside.test((int) (point >> Integer.SIZE), (int) point);
              });
    }
  }
}
