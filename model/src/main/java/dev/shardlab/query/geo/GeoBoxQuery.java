package dev.shardlab.query.geo;

import dev.shardlab.engine.EngineException;
import dev.shardlab.engine.QueryTraits;
import dev.shardlab.fielddata.FieldData;
import dev.shardlab.geo.GeoBox;
import dev.shardlab.geo.GeoPoint;
import dev.shardlab.json.Options;
import dev.shardlab.mapping.FieldRead;
import dev.shardlab.query.Clause;
import dev.shardlab.query.Plan;
import dev.shardlab.query.Query;
import dev.shardlab.query.ShardContext;
import dev.shardlab.query.plan.ColumnPlan;
import java.util.stream.Stream;
import org.apache.lucene.geo.GeoEncodingUtils;
import org.apache.lucene.geo.Rectangle;
import org.apache.lucene.util.FixedBitSet;

/** {@code geo_bounding_box}. */
public record GeoBoxQuery(GeoField field, GeoBox box) implements Query {
  private static final double FULL_CIRCLE = 360;

  public static Query parse(Clause clause) {
    return clause.options(
        options -> {
          options.string("type"); // A hint at how to execute it, which the engines ignore.
          GeoField field = GeoField.parse(clause, options, "parse_exception");
          GeoBox box =
              Options.read(
                  field.path(), "parse_exception", options.required(field.path()), GeoBox::parse);
          if (box.top() < box.bottom()) {
            throw EngineException.illegalArgument(
                "top is below bottom corner: " + box.top() + " vs. " + box.bottom());
          }
          if (clause.context().engine().has(QueryTraits.REFUSES_FLAT_BOXES)) {
            refuseFlat(box);
          }
          return new GeoBoxQuery(field, box);
        });
  }

  private static void refuseFlat(GeoBox box) {
    if (box.top() == box.bottom()) {
      throw EngineException.illegalArgument(
          "top cannot be the same as bottom: " + box.top() + " == " + box.bottom());
    } else if (box.left() == box.right()) {
      throw EngineException.illegalArgument(
          "left cannot be the same as right: " + box.left() + " == " + box.right());
    }
  }

  @Override
  public Stream<FieldRead> reads() {
    return field.reads();
  }

  @Override
  public Plan plan(ShardContext context) {
    return field.plan(
        context,
        path -> inside(path, context.engine().has(QueryTraits.QUERY_SHAPES_ON_GRID)),
        this::intersecting);
  }

  private Plan intersecting(String path) {
    GeoPoint topLeft = field.validation().apply(box.topLeft()).normalized();
    GeoPoint bottomRight = field.validation().apply(box.bottomRight()).normalized();
    return ShapePlan.intersecting(
        path, new Rectangle(bottomRight.lat(), topLeft.lat(), topLeft.lon(), bottomRight.lon()));
  }

  /**
   * The edges move to the grid on which points are stored: inwards, or else as a point on them
   * would.
   */
  private Plan inside(String path, boolean asPoints) {
    GeoPoint topLeft = field.validation().apply(box.topLeft()).normalized();
    GeoPoint bottomRight = field.validation().apply(box.bottomRight()).normalized();
    double width = box.right() - box.left();
    boolean allAround = width > 0 && width % FULL_CIRCLE == 0;
    int west =
        asPoints
            ? GeoEncodingUtils.encodeLongitude(topLeft.lon())
            : GeoEncodingUtils.encodeLongitudeCeil(topLeft.lon());
    return new Inside(
        path,
        asPoints
            ? GeoEncodingUtils.encodeLatitude(bottomRight.lat())
            : GeoEncodingUtils.encodeLatitudeCeil(bottomRight.lat()),
        GeoEncodingUtils.encodeLatitude(topLeft.lat()),
        allAround ? Integer.MIN_VALUE : west,
        allAround ? Integer.MAX_VALUE : GeoEncodingUtils.encodeLongitude(bottomRight.lon()),
        !allAround && topLeft.lon() > bottomRight.lon());
  }

  private record Inside(
      String path, int south, int north, int west, int east, boolean crossesDateLine)
      implements ColumnPlan {
    @Override
    public FixedBitSet docs(FieldData data) {
      return data.column().matching(point -> contains((int) (point >> Integer.SIZE), (int) point));
    }

    private boolean contains(int lat, int lon) {
      return lat >= south
          && lat <= north
          && (crossesDateLine ? lon >= west || lon <= east : lon >= west && lon <= east);
    }
  }
}
