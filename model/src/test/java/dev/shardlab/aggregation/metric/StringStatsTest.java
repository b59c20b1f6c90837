package dev.shardlab.aggregation.metric;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shardlab.aggregation.AggregationContract;
import dev.shardlab.aggregation.TestAggregator;
import dev.shardlab.engine.Engine;
import dev.shardlab.segment.Snapshot;
import dev.shardlab.segment.TestShards;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class StringStatsTest extends AggregationContract {
  @Override
  protected List<Case> cases() {
    return Stream.of(
            Case.of(
                "{'string_stats': {'field': 'tags', 'show_distribution': true}}",
                docs ->
                    naive(
                        docs.stream().flatMap(doc -> doc.tags().stream().distinct()).toList(),
                        true)),
            Case.of(
                "{'string_stats': {'field': 'kind', 'missing': '[none]'}}",
                docs ->
                    naive(
                        docs.stream()
                            .map(doc -> doc.kind() == null ? "[none]" : doc.kind())
                            .toList(),
                        false)))
        .map(one -> one.onlyOn(Engine.ES7, Engine.ES8))
        .toList();
  }

  @Test
  void aList_canBeOrderedByOneOfItsValues() {
    Snapshot shard =
        TestShards.of(
            "{'properties': {'k': {'type': 'keyword'}}}",
            "{'k': 'aaa'}",
            "{'k': 'aaa'}",
            "{'k': 'bc'}");
    String request =
        "{'it': {'terms': {'field': 'k', 'size': 1, 'shard_size': 1, 'order': {'s.entropy': 'desc'}}, 'aggs': {'s': {'string_stats': {'field': 'k'}}}}}";

    assertThat(TestAggregator.on(Engine.ES8).answer(request, List.of(shard)).at("/it/buckets/0/s"))
        .isEqualTo(
            TestAggregator.json(
                "{'count': 1, 'min_length': 2, 'max_length': 2, 'avg_length': 2.0, 'entropy': 1.0}"));
  }

  private static Object naive(List<String> strings, boolean withDistribution) {
    String all = String.join("", strings);
    Map<String, Double> shares = new HashMap<>();
    all.chars()
        .forEach(
            letter -> shares.merge(Character.toString(letter), 1.0 / all.length(), Double::sum));
    Map<String, Object> stats = new HashMap<>();
    stats.put("count", strings.size());
    stats.put(
        "min_length", strings.stream().map(String::length).min(Integer::compare).orElse(null));
    stats.put(
        "max_length", strings.stream().map(String::length).max(Integer::compare).orElse(null));
    stats.put(
        "avg_length", strings.isEmpty() ? null : (Object) ((double) all.length() / strings.size()));
    stats.put(
        "entropy",
        shares.values().stream()
            .mapToDouble(share -> -share * Math.log(share) / Math.log(2))
            .sum());
    if (withDistribution) {
      stats.put("distribution", shares);
    }
    return stats;
  }
}
