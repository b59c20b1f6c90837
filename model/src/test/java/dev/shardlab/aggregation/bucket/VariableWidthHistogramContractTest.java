package dev.shardlab.aggregation.bucket;

import static dev.shardlab.aggregation.bucket.Naive.group;
import static dev.shardlab.aggregation.bucket.Naive.withSum;

import dev.shardlab.aggregation.AggregationContract;
import dev.shardlab.aggregation.Doc;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

class VariableWidthHistogramContractTest extends AggregationContract {
  @Override
  protected List<Case> cases() {
    return List.of(
        Case.of(
                withSum(
                    "'variable_width_histogram': {'field': 'count', 'buckets': 3, 'shard_size': 4}"),
                VariableWidthHistogramContractTest::joinNearest)
            .truthOnly()
            .topLevelOnly());
  }

  private static Object joinNearest(List<Doc> docs) {
    List<List<Doc>> clusters =
        new ArrayList<>(group(docs, doc -> Stream.ofNullable(doc.count())).values());
    while (clusters.size() > 3) {
      int left =
          Collections.min(
              IntStream.range(0, clusters.size() - 1).boxed().toList(),
              Comparator.comparingDouble(i -> mean(clusters.get(i + 1)) - mean(clusters.get(i))));
      clusters.get(left).addAll(clusters.remove(left + 1));
    }
    return Map.of(
        "buckets", clusters.stream().map(cluster -> Naive.bucket(mean(cluster), cluster)).toList());
  }

  private static double mean(List<Doc> cluster) {
    return cluster.stream().mapToLong(Doc::count).average().orElseThrow();
  }
}
