package dev.shardlab.aggregation.bucket;

import static dev.shardlab.aggregation.bucket.Naive.group;

import dev.shardlab.aggregation.AggregationContract;
import dev.shardlab.aggregation.Doc;
import dev.shardlab.fielddata.Shortcut;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

class NestedContractTest extends AggregationContract {
  @Override
  protected Set<Shortcut> shortcuts() {
    return Set.of(Shortcut.CONSECUTIVE_PARENTS);
  }

  @Override
  protected List<Case> cases() {
    return List.of(
        Case.of(
            "{'nested': {'path': 'items'}, 'aggs': {'sum': {'sum': {'field': 'items.amount'}}}}",
            docs ->
                Map.of(
                    "doc_count",
                    items(docs).count(),
                    "sum",
                    Map.of("value", items(docs).mapToDouble(Doc.Item::amount).sum()))),
        Case.of(
            "{'nested': {'path': 'items'}, 'aggs': {'names': {'terms': {'field': 'items.name', 'order': {'_key': 'asc'}}, 'aggs': {'owners': "
                + Naive.withSum("'reverse_nested': {}")
                + "}}}}",
            docs ->
                Map.of(
                    "names",
                    Map.of(
                        "buckets",
                        group(docs, doc -> doc.items().stream().map(Doc.Item::name))
                            .values()
                            .stream()
                            .map(owners -> Map.of("owners", Naive.bucket(owners)))
                            .toList()))));
  }

  private static Stream<Doc.Item> items(List<Doc> docs) {
    return docs.stream().flatMap(doc -> doc.items().stream());
  }
}
