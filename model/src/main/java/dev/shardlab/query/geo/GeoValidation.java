package dev.shardlab.query.geo;

import dev.shardlab.geo.GeoPoint;

/** {@code validation_method}: what to do with a latitude or longitude that is out of range. */
public enum GeoValidation {
  STRICT,
  COERCE,
  IGNORE_MALFORMED;

  public GeoPoint apply(GeoPoint point) {
    return switch (this) {
      case STRICT -> point.validated();
      case COERCE -> point.normalized();
      case IGNORE_MALFORMED -> point;
    };
  }
}
