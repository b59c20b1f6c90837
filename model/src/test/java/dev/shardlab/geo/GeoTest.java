package dev.shardlab.geo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.engine.EngineException;
import dev.shardlab.json.Json;
import dev.shardlab.json.Options;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class GeoTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "{'lat': 48.86, 'lon': '2.33'}",
        "[2.33, 48.86, 9]",
        "'48.86, 2.33'",
        "'POINT (2.33 48.86)'",
        "{'type': 'Point', 'coordinates': [2.33, 48.86]}"
      })
  void everyForm_givesTheSamePoint(String json) {
    assertThat(GeoPoint.parse(json(json))).isEqualTo(new GeoPoint(48.86, 2.33));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{'lat': 1}",
        "{'lat': 1, 'lon': 2, 'x': 3}",
        "[1]",
        "['1', '2']",
        "'1,a'",
        "'POINT 1'",
        "'a!'",
        "7"
      })
  void aBadPoint_isRefused(String json) {
    assertThatThrownBy(() -> GeoPoint.parse(json(json))).isInstanceOf(EngineException.class);
  }

  @Test
  void aPointPastThePole_comesDownOnTheOtherSide() {
    assertThat(new GeoPoint(100, 10).normalized()).isEqualTo(new GeoPoint(80, -170));
  }

  @Test
  void cells_haveTheirWellKnownNames() {
    assertThat(Geohash.print(Geohash.of(new GeoPoint(57.64911, 10.40744).encode(), 11)))
        .isEqualTo("u4pruydqqvj");
    assertThat(GeoTile.print(GeoTile.of(new GeoPoint(52.374081, 4.912350).encode(), 8)))
        .isEqualTo("8/131/84");
  }

  @Test
  void aPointsCell_containsIt() {
    Random random = new Random(1);
    for (int trial = 0; trial < 500; trial++) {
      long encoded =
          new GeoPoint(random.nextDouble(-85, 85), random.nextDouble(-180, 180)).encode();
      GeoPoint point = GeoPoint.decode(encoded);
      assertThat(
              Geohash.cell(Geohash.print(Geohash.of(encoded, 1 + trial % 12)))
                  .contains(point.lat(), point.lon()))
          .isTrue();
      assertThat(GeoTile.cell(GeoTile.of(encoded, trial % 20)).contains(point.lat(), point.lon()))
          .isTrue();
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{'top_left': [1, 50], 'bottom_right': '46,5'}",
        "{'top_right': [5, 50], 'bottom': 46, 'left': 1}",
        "{'wkt': 'BBOX (1, 5, 50, 46)'}"
      })
  void everyForm_givesTheSameBox(String json) {
    GeoBox box = Options.read("bounds", Options.PARSING, json(json), GeoBox::parse);
    assertThat(box).isEqualTo(new GeoBox(50, 1, 46, 5));
  }

  @ParameterizedTest
  @CsvSource({"2km, 2000", "2nmi, 3704", "2mi, 3218.688", "2mm, 0.002", "2, 0.6096"})
  void aDistance_isInItsOwnUnit_orElseTheDefault(String text, double meters) {
    assertThat(DistanceUnit.FEET.parseToMeters(text)).isEqualTo(meters);
  }

  private static JsonNode json(String singleQuoted) {
    return Json.parse(singleQuoted.replace('\'', '"'));
  }
}
