package dev.shardlab.search;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.aggregation.result.ResultWriter;
import dev.shardlab.engine.Engine;
import dev.shardlab.fielddata.Shortcuts;
import dev.shardlab.json.Json;
import dev.shardlab.memory.SearchBudget;
import dev.shardlab.query.CachedFilters;
import dev.shardlab.query.SearchEnvironment;
import dev.shardlab.segment.Snapshot;
import dev.shardlab.segment.TestShards;
import dev.shardlab.wire.Wire;
import java.io.IOException;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReduceRoundsTest {
  private static final String MAPPING =
      "{'properties': {'k': {'type': 'keyword'}, 'n': {'type': 'long'}, 'd': {'type': 'double'}}}";
  private static final String TOP_ONE =
      "{'aggs': {'a': {'terms': {'field': 'k', 'size': 1, 'shard_size': 1}}}}";
  private static final Wire WIRE = new Wire(List.of(SearchRequest.class, ShardResult.class));

  private record Answer(JsonNode aggregations, Traffic traffic) {
    List<String> buckets() {
      return aggregations
          .at("/a/buckets")
          .valueStream()
          .map(bucket -> bucket.get("key").asText() + "=" + bucket.get("doc_count"))
          .toList();
    }
  }

  /** Skewed or flat keys, several to a document, spread evenly or clustered by shard. */
  private record Layout(List<List<String>> keys, TestSearch search) {
    static Layout draw(Random random) {
      int shards = 1 + random.nextInt(7);
      int distinct = 1 + random.nextInt(40);
      double skew = 1 + 3 * random.nextDouble();
      int shift = random.nextInt(3) * random.nextInt(5);
      List<List<String>> all = new ArrayList<>();
      List<Snapshot> snapshots = new ArrayList<>();
      Engine engine = random.nextBoolean() ? Engine.ES7 : Engine.OS3;
      for (int shard = 0; shard < shards; shard++) {
        List<List<String>> segments = List.of(new ArrayList<>(), new ArrayList<>());
        int offset = shard * shift;
        for (int doc = random.nextInt(60); doc > 0; doc--) {
          List<String> keys =
              random
                  .doubles(random.nextInt(3))
                  .mapToObj(u -> "k" + (offset + (int) (distinct * Math.pow(u, skew))) % distinct)
                  .toList();
          all.add(keys);
          segments
              .get(random.nextInt(2))
              .add(
                  "{'k': %s, 'n': %d, 'd': %d.5}"
                      .formatted(
                          keys.stream().map("'%s'"::formatted).toList(),
                          random.nextInt(distinct) - 3,
                          random.nextInt(9)));
        }
        snapshots.add(TestShards.segments(engine, MAPPING, segments));
      }
      return new Layout(all, new TestSearch(engine, snapshots));
    }

    Map<String, Long> counts() {
      return keys.stream()
          .flatMap(own -> own.stream().distinct())
          .collect(Collectors.groupingBy(key -> key, Collectors.counting()));
    }
  }

  @Property(tries = 150, seed = "1")
  void exact_equalsANaiveCount_onAnyDataAndLayout(@ForAll Random random) throws IOException {
    Layout layout = Layout.draw(random);
    int size = 1 + random.nextInt(6);
    List<String> naive =
        layout.counts().entrySet().stream()
            .sorted(
                Map.Entry.<String, Long>comparingByValue(Comparator.reverseOrder())
                    .thenComparing(Map.Entry.comparingByKey()))
            .limit(size)
            .map(Object::toString)
            .toList();

    Answer answer = run(layout.search(), top(size), TermsReduce.EXACT);

    assertThat(answer.buckets()).isEqualTo(naive);
    assertThat(answer.traffic().rounds()).isBetween(2, 3);
  }

  @Property(tries = 250, seed = "2")
  void exact_equalsTheTruth_withAnyOptionsAndSubAggregations(@ForAll Random random)
      throws IOException {
    TestSearch search = Layout.draw(random).search();
    String body =
        """
        {'query': %s, 'aggs': {'a': {%s, 'size': %d, 'shard_size': %d, 'min_doc_count': %d, 'order': [{'_count': 'desc'}%s]},
          'aggs': {'most': {'max': {'field': 'n'}}, 'kinds': {'cardinality': {'field': 'n', 'precision_threshold': 1}},
            'inner': {'terms': {'field': 'n', 'size': 2, 'shard_size': 2}}}},
          'b': {'terms': {'field': 'd', 'size': 2, 'shard_size': 2}}, 'sum': {'sum': {'field': 'n'}}}}
        """
            .formatted(
                any(
                    random,
                    "{'match_all': {}}",
                    "{'range': {'d': {'lt': 3}}}",
                    "{'term': {'n': 0}}"),
                any(
                    random,
                    "'terms': {'field': 'k'",
                    "'terms': {'field': 'n'",
                    "'multi_terms': {'terms': [{'field': 'k'}, {'field': 'd'}]",
                    "'terms': {'field': 'k', 'missing': 'none', 'exclude': 'k1.*'"),
                1 + random.nextInt(8),
                1 + random.nextInt(8),
                random.nextInt(2),
                any(random, "", ", {'_key': 'desc'}", ", {'most': 'desc'}"));

    assertThat(run(search, body, TermsReduce.EXACT).aggregations())
        .as(body)
        .isEqualTo(run(search, search.parse(body).asExact(), TermsReduce.STOCK).aggregations());
  }

  @Property(tries = 100, seed = "3")
  void refine_givesTrueCounts_andBoundsWhatItMisses(@ForAll Random random) throws IOException {
    Layout layout = Layout.draw(random);
    Map<String, Long> counts = layout.counts();

    Answer answer = run(layout.search(), top(1 + random.nextInt(4)), TermsReduce.REFINE);

    long last = Long.MAX_VALUE;
    for (JsonNode bucket : answer.aggregations().at("/a/buckets")) {
      last = bucket.get("doc_count").asLong();
      assertThat(counts.remove(bucket.get("key").asText())).isEqualTo(last);
    }
    long bound =
        Math.max(last, answer.aggregations().at("/a/doc_count_error_upper_bound").asLong());
    assertThat(counts.values()).allMatch(count -> count <= bound);
    assertThat(answer.traffic().rounds()).isEqualTo(2);
  }

  @Test
  void aTermThatIsSecondEverywhere_isFoundOnlyByTheExactReduce() throws IOException {
    TestSearch search = shards("aaaazzzb", "bbbbzzz", "ccccczzzb");

    assertThat(run(search, TOP_ONE, TermsReduce.STOCK).buckets()).containsExactly("c=5");
    assertThat(run(search, TOP_ONE, TermsReduce.REFINE).buckets()).containsExactly("b=6");
    Answer exact = run(search, TOP_ONE, TermsReduce.EXACT);
    assertThat(exact.buckets()).containsExactly("z=9");
    assertThat(exact.traffic().rounds()).isEqualTo(3);
  }

  @Test
  void exact_leavesALongTailOnTheShards() throws IOException {
    String tail =
        IntStream.range(0x4e00, 0x5000).mapToObj(Character::toString).collect(Collectors.joining());
    TestSearch search = shards("a".repeat(30) + tail, "a".repeat(30) + tail);

    Traffic exact = run(search, TOP_ONE, TermsReduce.EXACT).traffic();

    assertThat(exact.rounds()).isEqualTo(2);
    assertThat(exact.bytes())
        .isLessThan(run(search, top(1000), TermsReduce.STOCK).traffic().bytes() / 5);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          {'a': {'terms': {'field': 'k', 'order': {'_count': 'asc'}}}}                           | [a], which is not ordered by descending count
          {'a': {'missing': {'field': 'n'}, 'aggs': {'b': {'terms': {'field': 'k'}}}}}           | [b], which is inside the missing [a]
          {'a': {'max': {'field': 'n'}}}                                                         | without a top-level [terms]
          """)
  void whatRoundsCannotSettle_isRefusedByName(String aggregations, String reason) {
    assertThatThrownBy(() -> run(shards("a"), "{'aggs': " + aggregations + "}", TermsReduce.EXACT))
        .hasMessageContaining(reason);
  }

  @Test
  void aFieldOfTwoTypes_isRefused() {
    TestSearch search =
        new TestSearch(
            Engine.ES7,
            Stream.of("long", "double")
                .map(
                    type ->
                        TestShards.of(
                            "{'properties': {'k': {'type': '" + type + "'}}}", "{'k': 1}"))
                .toList());

    assertThatThrownBy(() -> run(search, TOP_ONE, TermsReduce.EXACT))
        .hasMessageContaining("different types");
  }

  private static String top(int size) {
    return "{'aggs': {'a': {'terms': {'field': 'k', 'size': %1$d, 'shard_size': %1$d}}}}"
        .formatted(size);
  }

  private static String any(Random random, String... choices) {
    return choices[random.nextInt(choices.length)];
  }

  /** A shard for each string, with a document for each of its letters. */
  private static TestSearch shards(String... letters) {
    return new TestSearch(
        Engine.ES7,
        Stream.of(letters)
            .map(shard -> shard.chars().mapToObj("{'k': '%c'}"::formatted).toArray(String[]::new))
            .map(documents -> TestShards.of(MAPPING, documents))
            .toList());
  }

  private static Answer run(TestSearch search, String body, TermsReduce way) throws IOException {
    return run(search, search.parse(body), way);
  }

  private static Answer run(TestSearch search, SearchRequest request, TermsReduce way)
      throws IOException {
    SearchEnvironment environment =
        new SearchEnvironment(
            search.engine(),
            0,
            0,
            8,
            SearchBudget.unlimited(),
            CachedFilters.NONE,
            Shortcuts.AUTOMATIC);
    ReduceRounds round = ReduceRounds.start(request, way);
    Traffic traffic = Traffic.NONE;
    while (true) {
      SearchRequest sent = WIRE.read(WIRE.write(round.request()), SearchRequest.class);
      List<ShardResult> results =
          search.shards().stream()
              .map(shard -> ShardSearch.query(sent, shard, environment).result())
              .toList();
      traffic = traffic.plusRound(sent, results);
      if (round.isLast()) {
        return new Answer(reduce(sent, results, search.engine()), traffic);
      }
      round = round.next(results);
    }
  }

  private static JsonNode reduce(SearchRequest request, List<ShardResult> results, Engine engine)
      throws IOException {
    SearchReducer reducer =
        new SearchReducer(request, engine, 3, Integer.MAX_VALUE, 0, SearchBudget.unlimited());
    IntStream.range(0, results.size()).forEach(shard -> reducer.add(shard, results.get(shard)));
    SearchResponse response =
        reducer.finish().response(Map.of(), new SearchResponse.Shards(0, 0, 0, List.of()), 0);
    StringWriter text = new StringWriter();
    try (JsonGenerator json = Json.FACTORY.createGenerator(text)) {
      ResultWriter.write(response.aggregations(), json, false);
    }
    return Json.parse(text.toString());
  }
}
