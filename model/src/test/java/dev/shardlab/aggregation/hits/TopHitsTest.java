package dev.shardlab.aggregation.hits;

import dev.shardlab.aggregation.AggregationContract;
import dev.shardlab.aggregation.Doc;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

class TopHitsTest extends AggregationContract {
  @Override
  protected List<Case> cases() {
    Comparator<Doc> byCount =
        Comparator.comparing(Doc::count, Comparator.nullsLast(Comparator.reverseOrder()));
    return List.of(
        Case.of(
            "{'top_hits': {'sort': [{'count': 'desc'}, 'id'], '_source': 'id'}}",
            docs -> first(docs, byCount, 0, 3)),
        Case.of(
            "{'top_hits': {'sort': ['group', 'price', 'id'], 'from': 2, 'size': 5}}",
            docs -> first(docs, Comparator.comparing(Doc::group).thenComparing(Doc::price), 2, 5)));
  }

  private static Object first(List<Doc> docs, Comparator<Doc> order, int from, int size) {
    List<?> hits =
        docs.stream()
            .sorted(order.thenComparing(Doc::id))
            .skip(from)
            .limit(size)
            .map(doc -> Map.of("_source", Map.of("id", doc.id())))
            .toList();
    return Map.of("hits", Map.of("total", Map.of("value", docs.size()), "hits", hits));
  }
}
