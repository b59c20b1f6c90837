package dev.shardlab.geo;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.json.Options;
import java.util.function.ToDoubleFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A rectangle in degrees. It crosses the date line if {@code left} is east of {@code right}. */
public record GeoBox(double top, double left, double bottom, double right) {
  private static final Pattern WKT =
      Pattern.compile("(?i)\\s*bbox\\s*\\(([^,]+),([^,]+),([^,]+),([^,]+)\\)\\s*");

  /** Reads two corners, four sides or {@code wkt}. It does not check their range. */
  public static GeoBox parse(Options options) {
    String wkt = options.string("wkt");
    if (wkt != null) {
      return fromWkt(wkt, options);
    }
    GeoBox box =
        new GeoBox(
            side(options, "top", GeoBox::top, "top_left", "top_right"),
            side(options, "left", GeoBox::left, "top_left", "bottom_left"),
            side(options, "bottom", GeoBox::bottom, "bottom_left", "bottom_right"),
            side(options, "right", GeoBox::right, "top_right", "bottom_right"));
    if (Double.isNaN(box.top + box.left + box.bottom + box.right)) {
      throw options.missing("a bounding box needs its top, left, bottom and right");
    }
    return box;
  }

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

  /** Whether it shares some area with a cell that does not cross the date line. */
  public boolean overlaps(GeoBox cell) {
    boolean inLongitude =
        left <= right
            ? cell.right > left && cell.left < right
            : cell.right > left || cell.left < right;
    return inLongitude && cell.top > bottom && cell.bottom < top;
  }

  private static GeoBox fromWkt(String text, Options options) {
    Matcher box = WKT.matcher(text);
    try {
      if (box.matches()) {
        double[] sides =
            IntStream.rangeClosed(1, 4)
                .mapToDouble(side -> Double.parseDouble(box.group(side)))
                .toArray();
        return new GeoBox(sides[2], sides[0], sides[3], sides[1]);
      }
    } catch (NumberFormatException e) {
      throw options.invalid("wkt", "numbers in BBOX (left, right, top, bottom)");
    }
    throw options.invalid("wkt", "BBOX (left, right, top, bottom)");
  }

  /** Null if absent. A geohash stands for its whole cell. */
  private static @Nullable GeoBox corner(Options options, String name) {
    JsonNode corner = options.node(name);
    if (corner == null) {
      return null;
    }
    if (corner.isTextual() && corner.asText().matches("\\w+")) {
      return Geohash.cell(corner.asText());
    }
    GeoPoint point = GeoPoint.parse(corner);
    return new GeoBox(point.lat(), point.lon(), point.lat(), point.lon());
  }

  private static double side(
      Options options, String name, ToDoubleFunction<GeoBox> side, String... corners) {
    double degrees = options.number(name, Double.NaN);
    for (String corner : corners) {
      GeoBox given = corner(options, corner);
      degrees = given == null ? degrees : side.applyAsDouble(given);
    }
    return degrees;
  }
}
