package dev.shardlab.aggregation.metric;

import dev.shardlab.aggregation.AggregationContract;
import dev.shardlab.aggregation.Doc;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;

class CardinalityTest extends AggregationContract {
  @Override
  protected List<Case> cases() {
    return List.of(
        distinct("'field': 'tags'", Doc::tags),
        distinct(
            "'field': 'kind', 'missing': 'none'",
            doc -> List.of(Objects.requireNonNullElse(doc.kind(), "none"))),
        distinct("'field': 'count'", doc -> Stream.ofNullable(doc.count()).toList()),
        distinct("'field': 'ip', 'precision_threshold': 0", doc -> List.of(doc.ip())).truthOnly(),
        distinct("'field': 'price', 'precision_threshold': 10", doc -> List.of(doc.price()))
            .truthOnly());
  }

  private static Case distinct(String options, Function<Doc, List<?>> values) {
    return Case.of(
        "{'cardinality': {" + options + "}}",
        docs ->
            Map.of(
                "value",
                docs.stream().flatMap(doc -> values.apply(doc).stream()).distinct().count()));
  }
}
