package dev.shardlab.geo.shape;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.engine.EngineException;
import dev.shardlab.geo.GeoPoint;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.Stream;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.LatLonShape;
import org.apache.lucene.geo.Circle;
import org.apache.lucene.geo.GeoEncodingUtils;
import org.apache.lucene.geo.LatLonGeometry;
import org.apache.lucene.geo.Line;
import org.apache.lucene.geo.Point;
import org.apache.lucene.geo.Polygon;
import org.apache.lucene.geo.Rectangle;
import org.apache.lucene.util.BytesRef;

/**
 * Turns shapes into Lucene's geometries, which must not cross the date line, and those into
 * triangles.
 */
public final class Geometries {
  private static final double DATE_LINE = 180;
  private static final double FULL_CIRCLE = 360;

  private record Vertex(double lon, double lat) {
    /** Where the edge from here to another crosses a meridian. */
    Vertex towards(Vertex other, double meridian) {
      return new Vertex(meridian, lat + (other.lat - lat) * (meridian - lon) / (other.lon - lon));
    }
  }

  private Geometries() {}

  /** {@code orientation} is for polygons that state none. */
  public static List<LatLonGeometry> of(Shape shape, Orientation orientation) {
    try {
      return shape
          .parts()
          .filter(part -> !part.coordinates().isEmpty())
          .<LatLonGeometry>flatMap(
              part -> ofPart(part, requireNonNullElse(part.orientation(), orientation)))
          .toList();
    } catch (IllegalArgumentException e) {
      throw EngineException.illegalArgument(String.valueOf(e.getMessage()));
    }
  }

  /** The encoded triangles that Lucene indexes for a geometry. A line or a point is a flat one. */
  public static Stream<BytesRef> triangles(LatLonGeometry geometry) {
    try {
      return tessellate(geometry).map(Field::binaryValue);
    } catch (IllegalArgumentException e) {
      throw EngineException.illegalArgument(String.valueOf(e.getMessage()));
    }
  }

  /** With its vertices moved to the grid on which indexed ones lie. */
  public static LatLonGeometry onGrid(LatLonGeometry geometry) {
    if (geometry instanceof Line line) {
      return new Line(latsOnGrid(line.getLats()), lonsOnGrid(line.getLons()));
    } else if (geometry instanceof Rectangle box) {
      double[] lats = latsOnGrid(box.minLat, box.maxLat);
      double[] lons = lonsOnGrid(box.minLon, box.maxLon);
      return new Rectangle(lats[0], lats[1], lons[0], lons[1]);
    } else if (geometry instanceof Polygon polygon) {
      return new Polygon(
          latsOnGrid(polygon.getPolyLats()),
          lonsOnGrid(polygon.getPolyLons()),
          Arrays.stream(polygon.getHoles())
              .map(hole -> (Polygon) onGrid(hole))
              .toArray(Polygon[]::new));
    }
    return geometry;
  }

  private static double[] latsOnGrid(double... lats) {
    return Arrays.stream(lats)
        .map(lat -> GeoEncodingUtils.decodeLatitude(GeoEncodingUtils.encodeLatitude(lat)))
        .toArray();
  }

  private static double[] lonsOnGrid(double... lons) {
    return Arrays.stream(lons)
        .map(lon -> GeoEncodingUtils.decodeLongitude(GeoEncodingUtils.encodeLongitude(lon)))
        .toArray();
  }

  private static Stream<Field> tessellate(LatLonGeometry geometry) {
    if (geometry instanceof Point point) {
      return Stream.of(LatLonShape.createIndexableFields("", point.getLat(), point.getLon()));
    } else if (geometry instanceof Line line) {
      return Stream.of(LatLonShape.createIndexableFields("", line));
    } else if (geometry instanceof Polygon polygon) {
      return Stream.of(LatLonShape.createIndexableFields("", polygon, true));
    } else if (geometry instanceof Rectangle box) {
      return box.crossesDateline()
          ? Stream.concat(
              tessellate(box, box.minLon, DATE_LINE), tessellate(box, -DATE_LINE, box.maxLon))
          : tessellate(box, box.minLon, box.maxLon);
    }
    throw new IllegalArgumentException("CIRCLE geometry is not supported");
  }

  private static Stream<Field> tessellate(Rectangle box, double west, double east) {
    double[] lats = {box.minLat, box.minLat, box.maxLat, box.maxLat, box.minLat};
    double[] lons = {west, east, east, west, west};
    if (west == east || box.minLat == box.maxLat) {
      return tessellate(new Line(new double[] {box.minLat, box.maxLat}, new double[] {west, east}));
    }
    return tessellate(new Polygon(lats, lons));
  }

  private static Stream<? extends LatLonGeometry> ofPart(Shape part, Orientation orientation) {
    JsonNode at = part.coordinates();
    return switch (part.kind()) {
      case POINT -> Stream.of(point(at));
      case MULTIPOINT -> at.valueStream().map(Geometries::point);
      case LINESTRING -> lines(vertices(at));
      case MULTILINESTRING -> at.valueStream().flatMap(line -> lines(vertices(line)));
      case POLYGON -> polygons(at, orientation);
      case MULTIPOLYGON -> at.valueStream().flatMap(rings -> polygons(rings, orientation));
      case CIRCLE -> Stream.of(new Circle(vertex(at).lat(), vertex(at).lon(), part.radiusMeters()));
      case ENVELOPE -> {
        List<Vertex> corners = vertices(at);
        yield Stream.of(
            new Rectangle(
                corners.get(1).lat(),
                corners.get(0).lat(),
                wrapped(corners.get(0).lon()),
                wrapped(corners.get(1).lon())));
      }
      case GEOMETRYCOLLECTION -> throw new IllegalStateException("a collection is not a part");
    };
  }

  /** On the grid of the index, so that it can equal an indexed point. */
  private static Point point(JsonNode at) {
    GeoPoint point =
        GeoPoint.decode(new GeoPoint(vertex(at).lat(), vertex(at).lon()).normalized().encode());
    return new Point(point.lat(), point.lon());
  }

  /** A line crosses the date line only where it is written past it, as from 170 to 190. */
  private static Stream<Line> lines(List<Vertex> line) {
    return copiesOfTheWorld(line)
        .flatMap(
            shift -> {
              List<List<Vertex>> pieces = new ArrayList<>();
              for (int i = 1; i < line.size(); i++) {
                List<Vertex> edge =
                    within(List.of(line.get(i - 1), line.get(i), line.get(i - 1)), shift);
                if (edge.size() < 2
                    || (edge.get(0).equals(edge.get(1)) && !line.get(i - 1).equals(line.get(i)))) {
                  continue;
                }
                List<Vertex> last = pieces.isEmpty() ? List.of() : pieces.get(pieces.size() - 1);
                if (!last.isEmpty() && last.get(last.size() - 1).equals(edge.get(0))) {
                  last.add(edge.get(1));
                } else {
                  pieces.add(new ArrayList<>(edge.subList(0, 2)));
                }
              }
              return pieces.stream().map(piece -> new Line(lats(piece), lons(piece)));
            });
  }

  /**
   * One that is over 180 degrees wide and runs against its orientation goes the other way round the
   * world.
   */
  private static Stream<Polygon> polygons(JsonNode json, Orientation orientation) {
    List<Vertex> written = vertices(json.get(0));
    DoubleSummaryStatistics lons = Arrays.stream(lons(written)).summaryStatistics();
    double width = lons.getMax() - lons.getMin();
    boolean otherWay =
        width > DATE_LINE
            && width != FULL_CIRCLE
            && (area(written) < 0) == (orientation == Orientation.RIGHT);
    List<List<Vertex>> rings =
        json.valueStream()
            .map(
                ring ->
                    vertices(ring).stream()
                        .map(
                            at ->
                                otherWay && at.lon() < 0
                                    ? new Vertex(at.lon() + FULL_CIRCLE, at.lat())
                                    : at)
                        .toList())
            .toList();
    List<Double> shifts = copiesOfTheWorld(rings.get(0)).toList();
    return shifts.stream()
        .flatMap(
            shift -> {
              List<Vertex> shell = within(rings.get(0), shift);
              Polygon[] holes =
                  rings.stream()
                      .skip(1)
                      .map(hole -> within(hole, shift))
                      .filter(hole -> area(hole) != 0)
                      .map(hole -> new Polygon(lats(hole), lons(hole)))
                      .toArray(Polygon[]::new);
              return shifts.size() > 1 && area(shell) == 0
                  ? Stream.empty()
                  : Stream.of(new Polygon(lats(shell), lons(shell), holes));
            });
  }

  /** The multiples of 360 degrees around which these vertices lie. */
  private static Stream<Double> copiesOfTheWorld(List<Vertex> vertices) {
    DoubleSummaryStatistics lons = Arrays.stream(lons(vertices)).summaryStatistics();
    if (Math.max(-lons.getMin(), lons.getMax()) > DATE_LINE + FULL_CIRCLE) {
      throw new IllegalArgumentException("a longitude must lie between -540 and 540");
    }
    return Stream.of(-FULL_CIRCLE, 0.0, FULL_CIRCLE)
        .filter(
            shift ->
                shift == 0 || (shift < 0 ? lons.getMin() < -DATE_LINE : lons.getMax() > DATE_LINE));
  }

  /** The part of a closed ring in one copy of the world, moved into the real one. */
  private static List<Vertex> within(List<Vertex> ring, double shift) {
    List<Vertex> moved = ring.stream().map(at -> new Vertex(at.lon() - shift, at.lat())).toList();
    return clip(clip(moved, DATE_LINE), -DATE_LINE);
  }

  /** Sutherland and Hodgman's clipping, of all that lies beyond one side of the map. */
  private static List<Vertex> clip(List<Vertex> ring, double side) {
    List<Vertex> kept = new ArrayList<>();
    for (int i = 1; i < ring.size(); i++) {
      Vertex from = ring.get(i - 1);
      boolean inside = from.lon() / side <= 1;
      if (inside) {
        kept.add(from);
      }
      if (inside != (ring.get(i).lon() / side <= 1)) {
        kept.add(from.towards(ring.get(i), side));
      }
    }
    if (!kept.isEmpty()) {
      kept.add(kept.get(0));
    }
    return kept;
  }

  /** Twice the area, and negative for a ring that runs clockwise. */
  private static double area(List<Vertex> ring) {
    double sum = 0;
    for (int i = 1; i < ring.size(); i++) {
      sum +=
          (ring.get(i - 1).lon() - ring.get(i).lon()) * (ring.get(i - 1).lat() + ring.get(i).lat());
    }
    return sum;
  }

  private static double wrapped(double lon) {
    return new GeoPoint(0, lon).normalized().lon();
  }

  private static Vertex vertex(JsonNode point) {
    return new Vertex(point.get(0).asDouble(), point.get(1).asDouble());
  }

  private static List<Vertex> vertices(JsonNode points) {
    return points.valueStream().map(Geometries::vertex).toList();
  }

  private static double[] lats(List<Vertex> vertices) {
    return vertices.stream().mapToDouble(Vertex::lat).toArray();
  }

  private static double[] lons(List<Vertex> vertices) {
    return vertices.stream().mapToDouble(Vertex::lon).toArray();
  }
}
