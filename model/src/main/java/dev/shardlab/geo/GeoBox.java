package dev.shardlab.geo;

/** A rectangle in degrees. It crosses the date line if {@code left} is east of {@code right}. */
public record GeoBox(double top, double left, double bottom, double right) {
  public GeoPoint topLeft() {
    return new GeoPoint(top, left);
  }

  public GeoPoint bottomLeft() {
    return new GeoPoint(bottom, left);
  }

  public GeoPoint bottomRight() {
    return new GeoPoint(bottom, right);
  }

  public boolean contains(double lat, double lon) {
    boolean inLongitude = left <= right ? lon >= left && lon <= right : lon >= left || lon <= right;
    return inLongitude && lat >= bottom && lat <= top;
  }
}
