package dev.shardlab.aggregation.metric;

import dev.shardlab.aggregation.AggregationContract;
import dev.shardlab.aggregation.Doc;
import java.util.List;
import java.util.Map;

class GeoBoundsTest extends AggregationContract {
  @Override
  protected List<Case> cases() {
    return List.of(
        Case.of(
            "{'geo_bounds': {'field': 'place', 'wrap_longitude': false}}", GeoBoundsTest::naive));
  }

  private static Object naive(List<Doc> docs) {
    if (docs.isEmpty()) {
      return Map.of();
    }
    var lats = docs.stream().mapToDouble(Doc::lat).summaryStatistics();
    var lons = docs.stream().mapToDouble(Doc::lon).summaryStatistics();
    return Map.of(
        "bounds",
        Map.of(
            "top_left",
            Map.of("lat", lats.getMax(), "lon", lons.getMin()),
            "bottom_right",
            Map.of("lat", lats.getMin(), "lon", lons.getMax())));
  }
}
