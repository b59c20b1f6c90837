package dev.shardlab.geo;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.engine.EngineException;
import java.util.Set;
import org.apache.lucene.geo.GeoEncodingUtils;
import org.apache.lucene.util.SloppyMath;

/** A point in degrees. Parsing checks its form only: {@link #validated} checks its range. */
public record GeoPoint(double lat, double lon) {
  /** The keys that a point may have when it is written as an object. */
  public static final Set<String> KEYS = Set.of("lat", "lon", "geohash", "type", "coordinates");

  /** Reads {lat, lon}, GeoJSON, [lon, lat], "lat,lon", "POINT (lon lat)" or a geohash. */
  public static GeoPoint parse(JsonNode point) {
    return PointParser.parse(point, true);
  }

  /** The same, but refuses a third coordinate unless {@code ignoreZValue}. */
  public static GeoPoint parse(JsonNode point, boolean ignoreZValue) {
    return PointParser.parse(point, ignoreZValue);
  }

  public static GeoPoint parse(String point) {
    return PointParser.parse(point, true);
  }

  public static GeoPoint decode(long encoded) {
    return new GeoPoint(decodeLat(encoded), decodeLon(encoded));
  }

  public static double decodeLat(long encoded) {
    return GeoEncodingUtils.decodeLatitude((int) (encoded >> 32));
  }

  public static double decodeLon(long encoded) {
    return GeoEncodingUtils.decodeLongitude((int) encoded);
  }

  /**
   * Latitude in the high half and longitude in the low, each cut to 32 bits as Lucene stores them.
   */
  public long encode() {
    GeoPoint valid = validated();
    return (long) GeoEncodingUtils.encodeLatitude(valid.lat) << 32
        | Integer.toUnsignedLong(GeoEncodingUtils.encodeLongitude(valid.lon));
  }

  public boolean isValid() {
    return Math.abs(lat) <= 90 && Math.abs(lon) <= 180;
  }

  public GeoPoint validated() {
    if (isValid()) {
      return this;
    }
    throw EngineException.illegalArgument(
        Math.abs(lat) <= 90
            ? "illegal longitude value [" + lon + "]"
            : "illegal latitude value [" + lat + "]");
  }

  /** The same place with its coordinates in range. Passing a pole changes the longitude too. */
  public GeoPoint normalized() {
    if (isValid()) {
      return this;
    }
    double turned = centered(lat);
    return Math.abs(turned) <= 90
        ? new GeoPoint(turned, centered(lon))
        : new GeoPoint(Math.copySign(180, turned) - turned, centered(lon + 180));
  }

  /** Along the surface, by the haversine formula. */
  public double metersTo(double otherLat, double otherLon) {
    return SloppyMath.haversinMeters(lat, lon, otherLat, otherLon);
  }

  @Override
  public String toString() {
    return lat + ", " + lon;
  }

  private static double centered(double degrees) {
    double turn = degrees % 360;
    double positive = turn <= 0 ? turn + 360 : turn;
    return positive > 180 ? positive - 360 : positive;
  }
}
