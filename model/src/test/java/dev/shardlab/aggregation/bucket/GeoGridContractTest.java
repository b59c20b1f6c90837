package dev.shardlab.aggregation.bucket;

import static dev.shardlab.aggregation.bucket.Naive.buckets;
import static dev.shardlab.aggregation.bucket.Naive.group;
import static dev.shardlab.aggregation.bucket.Naive.withSum;

import dev.shardlab.aggregation.AggregationContract;
import dev.shardlab.aggregation.Doc;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

class GeoGridContractTest extends AggregationContract {
  /** The first letters of geohashes, as they lie on a map. */
  private static final List<String> LETTERS =
      List.of("bcfguvyz", "89destwx", "2367kmqr", "0145hjnp");

  @Override
  protected List<Case> cases() {
    return List.of(
        Case.of(
                withSum(
                    "'geohash_grid': {'field': 'place', 'precision': 1, 'size': 4, 'shard_size': 4}"),
                docs ->
                    fullest(
                        docs,
                        4,
                        doc ->
                            ""
                                + LETTERS
                                    .get((int) ((90 - doc.lat()) / 45))
                                    .charAt((int) ((doc.lon() + 180) / 45))))
            .truthOnly(),
        Case.of(
            withSum("'geotile_grid': {'field': 'place', 'precision': 1, 'size': 3}"),
            docs ->
                fullest(
                    docs,
                    3,
                    doc -> "1/" + (doc.lon() < 0 ? 0 : 1) + "/" + (doc.lat() > 0 ? 0 : 1))));
  }

  private static Object fullest(List<Doc> docs, int size, Function<Doc, String> cell) {
    return buckets(
        group(docs, doc -> Stream.of(cell.apply(doc))).descendingMap().entrySet().stream()
            .sorted(Comparator.comparingInt(group -> -group.getValue().size()))
            .limit(size));
  }
}
