package dev.shardlab.geo;

/** How a distance is measured: along the surface, or on a flat map, which suits short ones. */
public enum DistanceType {
  ARC,
  PLANE;

  private static final double EARTH_MEAN_RADIUS_METERS = 6_371_008.7714;

  public double meters(GeoPoint from, double lat, double lon) {
    if (this == ARC) {
      return from.metersTo(lat, lon);
    }
    double east =
        Math.toRadians(lon - from.lon()) * Math.cos(Math.toRadians((lat + from.lat()) / 2));
    double north = Math.toRadians(lat - from.lat());
    return Math.sqrt(east * east + north * north) * EARTH_MEAN_RADIUS_METERS;
  }
}
