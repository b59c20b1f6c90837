package dev.shardlab.aggregation.metric;

import dev.shardlab.aggregation.AggregationContract;
import java.util.List;
import java.util.Map;
import java.util.Set;

class ValueCountTest extends AggregationContract {
  @Override
  protected List<Case> cases() {
    return List.of(
        Case.of(
            "{'value_count': {'field': 'sizes'}}",
            docs -> Map.of("value", docs.stream().mapToInt(doc -> doc.sizes().size()).sum())),
        Case.of(
            "{'value_count': {'field': 'tags'}}",
            docs ->
                Map.of(
                    "value", docs.stream().mapToInt(doc -> Set.copyOf(doc.tags()).size()).sum())),
        Case.of("{'value_count': {'field': 'place'}}", docs -> Map.of("value", docs.size())));
  }
}
