package dev.shardlab.aggregation.bucket;

import static dev.shardlab.aggregation.bucket.Naive.bucket;
import static dev.shardlab.aggregation.bucket.Naive.buckets;
import static dev.shardlab.aggregation.bucket.Naive.bucketsWhere;
import static dev.shardlab.aggregation.bucket.Naive.group;
import static dev.shardlab.aggregation.bucket.Naive.where;
import static dev.shardlab.aggregation.bucket.Naive.withSum;

import dev.shardlab.aggregation.AggregationContract;
import dev.shardlab.aggregation.Doc;
import dev.shardlab.fielddata.Shortcut;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

class FiltersContractTest extends AggregationContract {
  private static final String CHEAP = "{'range': {'price': {'lt': 10}}}";
  private static final String TAGGED = "{'term': {'tags': 't1'}}";

  @Override
  protected Set<Shortcut> shortcuts() {
    return Set.of(Shortcut.SEGMENT_FILTER_COUNTS);
  }

  @Override
  protected List<Case> cases() {
    return List.of(
        Case.of(
            withSum("'filter': " + CHEAP),
            docs -> bucket(where(docs, FiltersContractTest::isCheap))),
        Case.of(withSum("'global': {}"), Naive::bucket).topLevelOnly(),
        Case.of(
            withSum("'missing': {'field': 'sizes'}"),
            docs -> bucket(where(docs, doc -> doc.sizes().isEmpty()))),
        Case.of(withSum("'missing': {'field': 'unmapped'}"), Naive::bucket),
        Case.of(
            withSum(
                "'filters': {'filters': [" + CHEAP + ", " + TAGGED + "], 'other_bucket': true}"),
            docs ->
                bucketsWhere(
                    docs,
                    List.of(
                        FiltersContractTest::isCheap,
                        FiltersContractTest::isTagged,
                        doc -> !isCheap(doc) && !isTagged(doc)))),
        Case.of(
            "{'filters': {'filters': {'cheap': " + CHEAP + "}}}",
            docs ->
                Map.of(
                    "buckets",
                    Map.of(
                        "cheap",
                        Map.of("doc_count", where(docs, FiltersContractTest::isCheap).size())))),
        // Below terms, the engines give its buckets each other's children.
        Case.of(
                withSum(
                    "'adjacency_matrix': {'filters': {'t': " + TAGGED + ", 'c': " + CHEAP + "}}"),
                docs ->
                    buckets(
                        group(
                            docs,
                            doc ->
                                Stream.of("c", "t", "c&t")
                                    .filter(
                                        key ->
                                            (isCheap(doc) || !key.contains("c"))
                                                && (isTagged(doc) || !key.contains("t"))))))
            .truthOnly());
  }

  private static boolean isCheap(Doc doc) {
    return doc.price() < 10;
  }

  private static boolean isTagged(Doc doc) {
    return doc.tags().contains("t1");
  }
}
