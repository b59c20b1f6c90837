package dev.shardlab.aggregation.terms;

import static dev.shardlab.aggregation.TestAggregator.json;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.aggregation.TestAggregator;
import dev.shardlab.aggregation.result.Bucket;
import dev.shardlab.aggregation.result.Result;
import dev.shardlab.engine.Engine;
import dev.shardlab.engine.EngineException;
import dev.shardlab.segment.Snapshot;
import dev.shardlab.segment.TestShards;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** The engines' mistakes. The expected answers are those of the real engines on these shards. */
class TermsTest {
  private static final List<Snapshot> TREES =
      Stream.of(
              "ash ash ash ash ash elm elm yew yew",
              "oak oak oak oak oak fir fir yew yew",
              "yew yew yew yew box pine",
              "ash ash ash oak oak fir")
          .map(TermsTest::shard)
          .toList();

  private static final String TOP_TWO =
      "{'terms': {'field': 't', 'size': 2, 'shard_size': 2, 'show_term_doc_count_error': true}}";

  @ParameterizedTest
  @EnumSource
  void aTermJustBelowTheCutOnMostShards_isMissing(Engine engine) {
    JsonNode expected =
        json(
            """
            {'doc_count_error_upper_bound': 7, 'sum_other_doc_count': 15, 'buckets': [
              {'key': 'ash', 'doc_count': 8, 'doc_count_error_upper_bound': 3},
              {'key': 'oak', 'doc_count': 7, 'doc_count_error_upper_bound': 3}]}
            """);

    assertThat(answer(TestAggregator.on(engine), TOP_TWO)).isEqualTo(expected);
    assertThat(answer(TestAggregator.on(engine).inBatchesOf(2), TOP_TWO)).isEqualTo(expected);
  }

  @Test
  void theTruth_keepsWhatRanksBelowSize() {
    Result.Buckets truth =
        (Result.Buckets)
            TestAggregator.on(Engine.ES7).truth().results("{'a': " + TOP_TWO + "}", TREES).get("a");

    assertThat(truth.buckets())
        .extracting(bucket -> bucket.label() + bucket.docCount())
        .containsExactly("ash8", "yew8");
    assertThat(truth.cut().keys()).containsExactly("oak", "fir", "elm", "box", "pine");
    assertThat(truth.cut().bucket().apply(0).docCount()).isEqualTo(7);
  }

  @Test
  void theTruthOfRareTerms_keepsTheCountsOfCommonOnes() {
    String rare = "{'a': {'rare_terms': {'field': 't', 'max_doc_count': 2}}}";
    Result.Buckets truth =
        (Result.Buckets) TestAggregator.on(Engine.ES7).truth().results(rare, TREES).get("a");

    assertThat(truth.buckets()).extracting(Bucket::label).containsExactly("box", "pine", "elm");
    assertThat(truth.cut().keys()).containsExactly("fir", "oak", "ash", "yew");
    assertThat(truth.cut().bucket().apply(1).docCount()).isEqualTo(7);
  }

  @ParameterizedTest
  @CsvSource({"ES7, 7", "ES8, 7", "OS2, 7", "OS3, 4"})
  void termsBelowShardMinDocCount_countAsOthers_exceptAfterSlices(Engine engine, int others) {
    JsonNode answer =
        answer(
            TestAggregator.on(engine),
            "{'terms': {'field': 't', 'size': 3, 'shard_size': 3, 'shard_min_doc_count': 2, 'min_doc_count': 2}}");

    assertThat(answer.get("sum_other_doc_count").asInt()).isEqualTo(others);
  }

  @ParameterizedTest
  @CsvSource({"1, 0", "2, 0", "2, 3", "9, 2"})
  void aShardOfOneSegment_isCutAsAFilteredOneIs(int shardSize, int least) {
    String request =
        "{'terms': {'field': 't', 'size': %d, 'shard_size': %1$d, 'min_doc_count': 3, 'shard_min_doc_count': %d%s}}";

    assertThat(answer(TestAggregator.on(Engine.ES7), request.formatted(shardSize, least, "")))
        .isEqualTo(
            answer(
                TestAggregator.on(Engine.ES7),
                request.formatted(shardSize, least, ", 'include': '.*'")));
  }

  @Test
  void ascendingCount_hasNoBound() {
    JsonNode answer =
        answer(
            TestAggregator.on(Engine.ES7),
            "{'terms': {'field': 't', 'size': 2, 'shard_size': 2, 'order': {'_count': 'asc'}}}");

    assertThat(answer.get("doc_count_error_upper_bound").asInt()).isEqualTo(-1);
    assertThat(answer.findValuesAsText("key")).containsExactly("box", "pine");
  }

  @Test
  void aPartition_takesTheEnginesShareOfTheTerms() {
    JsonNode answer =
        answer(
            TestAggregator.on(Engine.ES7),
            "{'terms': {'field': 't', 'include': {'partition': 1, 'num_partitions': 3}}}");

    assertThat(answer.findValuesAsText("key")).containsExactly("box");
  }

  @Test
  void halfAPartition_isAFaultOfParsing() {
    assertThatThrownBy(
            () ->
                answer(
                    TestAggregator.on(Engine.ES7),
                    "{'terms': {'field': 't', 'include': {'num_partitions': 3}}}"))
        .isInstanceOfSatisfying(
            EngineException.class,
            error -> assertThat(error.type()).isEqualTo("x_content_parse_exception"));
  }

  @Test
  void minDocCountZero_listsTermsThatTheQueryLeftOut() {
    JsonNode answer =
        answer(
            TestAggregator.on(Engine.ES7).where("{'term': {'t': 'fir'}}"),
            "{'terms': {'field': 't', 'size': 3, 'min_doc_count': 0}}");

    assertThat(answer.get("buckets"))
        .isEqualTo(
            json(
                "[{'key': 'fir', 'doc_count': 3}, {'key': 'ash', 'doc_count': 0}, {'key': 'box', 'doc_count': 0}]"));
  }

  @ParameterizedTest
  @CsvSource({
    "ES7, jlh, ash, 0.4375",
    "ES7, chi_square, ash, 5.568181818181818",
    "ES7, gnd, ash, 0.5919021561388758",
    "ES7, mutual_information, ash, 0.1346857410757798",
    "ES7, percentage, yew, 0.75",
    "OS2, percentage, ash, 0.75"
  })
  void significance_scoresAndBreaksTiesAsTheEnginesDo(
      Engine engine, String measure, String key, double score) {
    JsonNode answer =
        answer(
            TestAggregator.on(engine).where("{'range': {'n': {'lt': 3}}}"),
            "{'significant_terms': {'field': 't', 'min_doc_count': 1, 'size': 1, '"
                + measure
                + "': {}}}");

    assertThat(answer.at("/buckets/0/key").asText()).isEqualTo(key);
    assertThat(answer.at("/buckets/0/score").asDouble()).isEqualTo(score);
  }

  @Test
  void theTrueBackground_includesShardsWhereTheTermDidNotMatch() {
    String yew =
        "{'significant_terms': {'field': 't', 'min_doc_count': 1, 'include': ['yew'], 'percentage': {}}}";
    TestAggregator engine = TestAggregator.on(Engine.ES7).where("{'range': {'n': {'lt': 3}}}");

    assertThat(answer(engine, yew).at("/buckets/0/bg_count").asInt()).isEqualTo(4);
    assertThat(answer(engine.truth(), yew).at("/buckets/0/bg_count").asInt()).isEqualTo(8);
  }

  @Test
  void aCopiedPassage_countsOnce() {
    String copied = "{'text': 'rare one two three four five', 'match': true}";
    List<Snapshot> shard =
        List.of(
            TestShards.of(
                "{}", copied, copied, "{'text': 'rare', 'match': true}", "{'text': 'other'}"));
    TestAggregator engine = TestAggregator.on(Engine.ES7).where("{'term': {'match': true}}");
    String request =
        "{'a': {'significant_text': {'field': 'text', 'include': ['rare'], 'min_doc_count': 1, 'percentage': {}, 'filter_duplicate_text': %s}}}";

    assertThat(engine.answer(request.formatted(false), shard).at("/a/buckets/0/doc_count").asInt())
        .isEqualTo(3);
    assertThat(engine.answer(request.formatted(true), shard).at("/a/buckets/0/doc_count").asInt())
        .isEqualTo(2);
  }

  @Test
  void anOrderByAnAbsentChild_isRefusedByName() {
    assertThatThrownBy(
            () ->
                answer(
                    TestAggregator.on(Engine.ES7),
                    "{'terms': {'field': 't', 'order': {'nope': 'asc'}}}"))
        .hasMessageContaining("no aggregation [nope]");
  }

  private static JsonNode answer(TestAggregator aggregator, String aggregation) {
    return aggregator.answer("{'a': " + aggregation + "}", TREES).get("a");
  }

  private static Snapshot shard(String trees) {
    String[] names = trees.split(" ", -1);
    return TestShards.of(
        "{'properties': {'t': {'type': 'keyword'}}}",
        IntStream.range(0, names.length)
            .mapToObj(n -> "{'t': '" + names[n] + "', 'n': " + n + "}")
            .toArray(String[]::new));
  }
}
