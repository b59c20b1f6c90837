package dev.shardlab.aggregation.bucket;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.aggregation.AggregationContract;
import dev.shardlab.aggregation.TestAggregator;
import dev.shardlab.engine.Engine;
import dev.shardlab.segment.ShardStore;
import dev.shardlab.segment.Snapshot;
import dev.shardlab.segment.TestShards;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SamplerContractTest extends AggregationContract {
  private static final int DOCS = 3000;

  @Override
  protected List<Case> cases() {
    return List.of(
        Case.of(Naive.withSum("'sampler': {'shard_size': 3}"), Naive::bucket).truthOnly(),
        Case.of(Naive.withSum("'sampler': {'shard_size': 5000}"), Naive::bucket),
        Case.of(Naive.withSum("'diversified_sampler': {'field': 'kind'}"), Naive::bucket)
            .truthOnly(),
        Case.of(
            Naive.withSum("'diversified_sampler': {'field': 'id', 'shard_size': 5000}"),
            Naive::bucket),
        Case.of(Naive.withSum("'random_sampler': {'probability': 0.1}"), Naive::bucket)
            .truthOnly()
            .topLevelOnly()
            .onlyOn(Engine.ES8),
        Case.of(Naive.withSum("'random_sampler': {'probability': 1}"), Naive::bucket)
            .topLevelOnly()
            .onlyOn(Engine.ES8));
  }

  @ParameterizedTest
  @CsvSource({
    "7, 1, true",
    "40, 2, true",
    "40, 2, false",
    "500, 9, true",
    "25, 3000, true",
    "25, 3000, false"
  })
  void aSample_isTheBestOfEachBucket_withAtMostSoManyOfAValue(
      int size, int perValue, boolean scored) {
    Random random = new Random(size);
    int[] scores = random.ints(DOCS, 1, scored ? 50 : 2).toArray();
    int[] values = random.ints(DOCS, 0, 30).toArray();
    List<Snapshot> shard =
        shard(
            id -> "'score': %d, 'value': %d, 'odd': %d".formatted(scores[id], values[id], id % 2));
    String sampler =
        perValue == DOCS
            ? "'sampler': {'shard_size': %d}".formatted(size)
            : "'diversified_sampler': {'field': 'value', 'shard_size': %d, 'max_docs_per_value': %d}"
                .formatted(size, perValue);
    JsonNode buckets =
        TestAggregator.on(Engine.ES7)
            .where(
                scored
                    ? "{'function_score': {'field_value_factor': {'field': 'score'}}}"
                    : "{'match_all': {}}")
            .answer(
                "{'by': {'histogram': {'field': 'odd', 'interval': 1}, 'aggs': {'it': {%s, 'aggs': {'ids': {'terms': {'field': 'id', 'size': 999}}}}}}}"
                    .formatted(sampler),
                shard)
            .at("/by/buckets");

    for (int odd : List.of(0, 1)) {
      int[] taken = new int[30];
      List<String> expected = new ArrayList<>();
      for (int id :
          IntStream.range(0, DOCS)
              .boxed()
              .sorted(Comparator.comparing(id -> -scores[id]))
              .toList()) {
        if (id % 2 == odd && expected.size() < size && taken[values[id]]++ < perValue) {
          expected.add(String.valueOf(id));
        }
      }
      assertThat(buckets.at("/" + odd + "/it/ids").findValuesAsText("key"))
          .containsExactlyInAnyOrderElementsOf(expected);
      assertThat(buckets.at("/" + odd + "/it/doc_count").asInt()).isEqualTo(expected.size());
    }
  }

  @Test
  void aRandomSample_followsItsSeed_andIsBinomial() {
    List<Snapshot> shard = shard(id -> "'n': 1");
    IntFunction<JsonNode> sample =
        seed ->
            TestAggregator.on(Engine.ES8)
                .answer(
                    "{'it': {'random_sampler': {'probability': 0.2, 'seed': %d}, 'aggs': {'ids': {'sum': {'field': 'id'}}}}}"
                        .formatted(seed),
                    shard)
                .path("it");
    double[] counts =
        IntStream.range(0, 200)
            .mapToDouble(seed -> sample.apply(seed).path("doc_count").asDouble())
            .toArray();

    assertThat(sample.apply(5)).isEqualTo(sample.apply(5)).isNotEqualTo(sample.apply(6));
    assertThat(Arrays.stream(counts).average().orElseThrow()).isCloseTo(600, within(6.0));
    assertThat(Arrays.stream(counts).map(count -> Math.pow(count - 600, 2)).average().orElseThrow())
        .isCloseTo(480, within(150.0));
  }

  @Test
  void insideARandomSample_countsAndSumsAreScaledUp_beforePipelinesRun() {
    JsonNode sample =
        TestAggregator.on(Engine.ES8)
            .answer(
                """
        {'it': {'random_sampler': {'probability': 0.25, 'seed': 1}, 'aggs': {
          'stats': {'stats': {'field': 'n'}}, 'values': {'value_count': {'field': 'n'}},
          'all': {'filter': {'match_all': {}}, 'aggs': {'sum': {'sum': {'field': 'n'}}}},
          'ids': {'terms': {'field': 'id', 'size': 1}},
          'rare': {'significant_terms': {'field': 'n'}},
          'distinct': {'cardinality': {'field': 'id'}},
          'total': {'sum_bucket': {'buckets_path': 'ids>_count'}}}}}""",
                shard(id -> "'n': 2"))
            .path("it");
    long drawn = sample.path("doc_count").asLong();

    assertThat(
            Stream.of(
                    "stats/count",
                    "values/value",
                    "all/doc_count",
                    "rare/doc_count",
                    "rare/bg_count")
                .map(path -> sample.at("/" + path).asLong()))
        .containsOnly(4 * drawn);
    assertThat(Stream.of("stats/sum", "all/sum/value").map(path -> sample.at("/" + path).asLong()))
        .containsOnly(8 * drawn);
    assertThat(sample.at("/stats/avg").asDouble()).isEqualTo(2);
    assertThat(sample.at("/ids/sum_other_doc_count").asLong()).isEqualTo(4 * (drawn - 1));
    assertThat(sample.at("/total/value").asLong()).isEqualTo(4);
    assertThat(sample.at("/distinct/value").asLong()).isEqualTo(drawn);
  }

  @Test
  void aShardWithASampler_isNotSliced() {
    ShardStore store =
        TestShards.store(Engine.OS3, "{'search.concurrent.max_slice_count': 2}", "{}");
    for (String id : List.of("1", "2")) {
      TestShards.index(store, id, "{'price': 1}");
      store.refresh();
    }
    String request = "{'it': " + Naive.withSum("'sampler': {'shard_size': 1}") + "}";

    assertThat(
            TestAggregator.on(Engine.OS3)
                .answer(request, List.of(store.snapshot()))
                .at("/it/doc_count")
                .asInt())
        .isEqualTo(1);
  }

  private static List<Snapshot> shard(IntFunction<String> fields) {
    List<String> docs =
        IntStream.range(0, DOCS)
            .mapToObj(id -> "{'id': " + id + ", " + fields.apply(id) + "}")
            .toList();
    return List.of(
        TestShards.segments("{}", List.of(docs.subList(0, 2500), docs.subList(2500, DOCS))));
  }
}
