package dev.shardlab.aggregation.metric;

import dev.shardlab.aggregation.AggregationContract;
import dev.shardlab.aggregation.Doc;
import dev.shardlab.fielddata.Shortcut;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

class CardinalityTest extends AggregationContract {
  @Override
  protected Set<Shortcut> shortcuts() {
    return Set.of(Shortcut.DISTINCT_VALUES, Shortcut.TERM_HASHES, Shortcut.DOC_HASHES);
  }

  @Override
  protected List<Case> cases() {
    return List.of(
        distinct("'field': 'tags'", Doc::tags),
        distinct("'field': 'ip'", doc -> List.of(doc.ip())),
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
