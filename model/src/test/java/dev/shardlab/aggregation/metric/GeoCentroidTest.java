package dev.shardlab.aggregation.metric;

import dev.shardlab.aggregation.AggregationContract;
import dev.shardlab.aggregation.Doc;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;

class GeoCentroidTest extends AggregationContract {
  @Override
  protected List<Case> cases() {
    return List.of(
        Case.of(
            "{'geo_centroid': {'field': 'place'}}",
            docs ->
                docs.isEmpty()
                    ? Map.of("count", 0)
                    : Map.of(
                        "count",
                        docs.size(),
                        "location",
                        Map.of("lat", mean(docs, Doc::lat), "lon", mean(docs, Doc::lon)))));
  }

  private static double mean(List<Doc> docs, ToDoubleFunction<Doc> coordinate) {
    return docs.stream().mapToDouble(coordinate).average().orElseThrow();
  }
}
