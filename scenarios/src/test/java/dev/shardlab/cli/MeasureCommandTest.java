package dev.shardlab.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MeasureCommandTest {
  private static final String TOP_TAG =
      "{'aggs':{'top':{'terms':{'field':'tag','size':1,'shard_size':1}}}}";

  @TempDir Path directory;

  /** Each shard's own winner hides b, which is second on both and first overall. */
  @BeforeEach
  void writeTwoShards() throws IOException {
    Files.writeString(
        directory.resolve("tags.csv"),
        "_routing,tag,price\n"
            + "east,a,10\n".repeat(5)
            + "east,b,20\n".repeat(4)
            + "west,c,30\n".repeat(5)
            + "west,b,20\n".repeat(4)
            + "west,a,40\n");
  }

  @Test
  void cut_showsWhatIsMissingAndWhatDoesNotBelong() throws IOException {
    JsonNode json = measure(TOP_TAG, "--format json").json();
    assertThat(json.at("/aggregations/top"))
        .isEqualTo(
            json(
                """
        {'type':'terms','bound':10,'in_order':true,
         'buckets':[{'key':'a','reported':5,'true':6,'error':-1,'relative_error':-0.16666666666666666,'bound':5,'belongs':false,'true_rank':2,'tied':false}],
         'missing':[{'key':'b','true':8,'true_rank':1,'tied':false}],
         'do_not_belong':[{'key':'a','true':6,'true_rank':2,'tied':false}]}"""));
    assertThat(measure(TOP_TAG, "").out())
        .contains(
            "Verdict: wrong. The value is off by 17% (5 for 6); 1 bucket is missing; 1 does not belong.\n");
  }

  @Test
  void exactMetric_isWrongBelowACut() throws IOException {
    JsonNode json =
        measure(
                """
        {'aggs':{'all':{'filter':{'match_all':{}},'aggs':{
          'top':{'terms':{'field':'tag','size':1,'shard_size':1},'aggs':{'mean':{'avg':{'field':'price'}}}}}}}}""",
                "--format json")
            .json();
    assertThat(json.at("/aggregations/all/aggregations/top/buckets/0/aggregations/mean"))
        .isEqualTo(
            json(
                "{'type':'avg','reported':10,'true':15,'error':-5,'relative_error':-0.3333333333333333}"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
    es8 | runtime_mappings |         | x     | {'type':'long','script':'emit(2 * doc[`price`].value)'} | 800
    es8 | runtime_mappings |         | price | {'type':'long'}                                         | 400
    os2 | derived          |         | x     | {'type':'long','script':'emit(params._source.price)'}   | 400
    es8 |                  | runtime | x     | {'type':'long','script':'emit(2 * doc[`price`].value)'} | 800
    es8 |                  | runtime | price | {'type':'long'}                                         | 400
    os2 |                  | derived | x     | {'type':'long','script':'emit(2 * doc[`price`].value)'} | 800
    """)
  void aRuntimeField_hasWhatItReadsLoaded_inTrialsToo(
      String engine,
      @Nullable String inSearch,
      @Nullable String inMapping,
      String name,
      String definition,
      int sum)
      throws IOException {
    JsonNode fields =
        Json.object().set(name, Json.parse(definition.replace('\'', '"').replace('`', '\'')));
    ObjectNode search =
        (ObjectNode)
            json(
                "{'aggs':{'all':{'sum':{'field':'"
                    + name
                    + "'}},'top':{'terms':{'field':'"
                    + name
                    + "'}}}}");
    ObjectNode mapping = Json.object();
    (inSearch == null ? mapping : search).set(inSearch == null ? inMapping : inSearch, fields);
    Files.writeString(directory.resolve("q.json"), search.toString());
    Files.writeString(
        directory.resolve("m.json"), Json.object().set("mappings", mapping).toString());

    JsonNode json =
        Invocation.of(
                directory,
                "",
                "measure tags.csv --query q.json --trials 3 --format json --engine "
                    + engine
                    + (inMapping == null ? "" : " --mapping m.json"))
            .json();

    assertThat(json.at("/aggregations/all/true").asInt()).isEqualTo(sum);
    assertThat(json.path("verdict").asText()).isEqualTo("right");
    assertThat(json.path("causes")).isEmpty();
  }

  @Test
  void kibanasEmptyRuntimeMappings_doNotKeepASearchFromOpenSearch() throws IOException {
    JsonNode json =
        measure(
                "{'runtime_mappings':{},'aggs':{'all':{'sum':{'field':'price'}}}}",
                "--engine os2 --format json")
            .json();
    assertThat(json.at("/aggregations/all/true").asInt()).isEqualTo(400);
  }

  @Test
  void tieForTheLastPlace_isNamed() throws IOException {
    Files.writeString(directory.resolve("tags.csv"), "tag\nz\nz\nz\nc\nc\nb\nb\nd\nd\ne\n");
    Invocation run = measure("{'aggs':{'top':{'terms':{'field':'tag','size':2}}}}", "");
    assertThat(run.out())
        .contains(
            "3 buckets tie at 2 for the last place", "    b\n    c\n    d\n", "Verdict: right.");
  }

  @Test
  void truthOfSketches_isWhatCountingAndSortingGive() throws IOException {
    SplittableRandom random = new SplittableRandom(1);
    int[] values = random.ints(5_001, 0, 20_000).toArray();
    Files.writeString(
        directory.resolve("tags.csv"),
        IntStream.of(values)
            .mapToObj(Integer::toString)
            .collect(Collectors.joining("\n", "n\n", "\n")));
    JsonNode json =
        measure(
                """
        {'aggs':{'distinct':{'cardinality':{'field':'n','precision_threshold':10}},'middle':{'percentiles':{'field':'n','percents':[50]}},
          'spread':{'median_absolute_deviation':{'field':'n','compression':10}}}}""",
                "--format json")
            .json()
            .path("aggregations");
    int median = IntStream.of(values).sorted().toArray()[2_500];
    assertThat(json.at("/distinct/true").asLong())
        .isEqualTo(IntStream.of(values).distinct().count())
        .isNotEqualTo(json.at("/distinct/reported").asLong());
    assertThat(json.at("/middle/values/50.0/true").asDouble()).isEqualTo(median);
    assertThat(json.at("/spread/true").asDouble())
        .isEqualTo(
            IntStream.of(values).map(value -> Math.abs(value - median)).sorted().toArray()[2_500]);
  }

  @Test
  void standardInput_isData() throws IOException {
    Files.writeString(directory.resolve("q.json"), json(TOP_TAG).toString());
    Invocation run =
        Invocation.of(
            directory,
            "{\"tag\":\"x\\u001b[2J\",\"_id\":1}\n".repeat(2),
            "measure - --query q.json");
    assertThat(run.out())
        .contains(
            "standard input: 1 document in 1 shard",
            "tag (keyword)",
            "replaced 1 of the 2",
            "x\\u001b[2J")
        .doesNotContain("\u001b");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      {'aggs':{'a':{'terms':~{'field':'tga'}}}}               |                    | q.json:2: the data has no field [tga]: did you mean [tag]?
      {'aggs':{'a':{'terms':{'field':'tag',~~'sizee':1}}}}    |                    | q.json:3: [terms] unknown field [sizee] did you mean [size]?
      {'aggs':{'a':{'avg':{'field':'tag'}}}}                  |                    | tags.csv:2: tag has to be a number
      {'aggs':{'a':{'avg':{'field':'price'}}}                 |                    | q.json:1: the body that starts here lacks a closing bracket
      {'query':{}}                                            |                    | q.json:1: there is nothing to measure
      {'aggs':{'a':{'terms':{'field':'tag'}}}}                | --type tag=ip      | tags.csv:2: failed to parse field [tag]
      {'aggs':{'a':{'terms':{'field':'tag'}}}}                | --engine es6       | unknown engine [es6]
      {'aggs':{'a':{'terms':{'field':'tag'}}}}                | --maping x         | unknown option [--maping]: did you mean [--mapping]?
      {'aggs':{'a':{'terms':{'field':'tag'}}}}                | --mapping none     | none: no such file
      """)
  void badInput_getsOneLineAndStatusTwo(String search, String options, String message)
      throws IOException {
    Invocation run = measure(search.replace('~', '\n'), options == null ? "" : options);
    run.assertRefused(message);
    assertThat(run.out()).isEmpty();
  }

  @Test
  void exactMetricsAndPipelines_areWrongBelowACut() throws IOException {
    JsonNode json =
        measure(
                """
        {'aggs':{'all':{'filter':{'match_all':{}},'aggs':{
          'top':{'terms':{'field':'tag','size':1,'shard_size':1},'aggs':{'mean':{'avg':{'field':'price'}}}},
          'best':{'max_bucket':{'buckets_path':'top>mean'}}}}}}""",
                "--format json")
            .json()
            .at("/aggregations/all/aggregations");
    assertThat(json.at("/top/buckets/0/aggregations/mean"))
        .isEqualTo(
            json(
                "{'type':'avg','reported':10,'true':15,'error':-5,'relative_error':-0.3333333333333333}"));
    assertThat(json.path("best"))
        .isEqualTo(
            json(
                "{'type':'max_bucket','reported':10,'true':20,'error':-10,'relative_error':-0.5,'reported_keys':['a'],'true_keys':['b']}"));
  }

  @Test
  void bucketThatASelectorShouldHaveDropped_stillHasItsTruth() throws IOException {
    JsonNode json =
        measure(
                """
        {'aggs':{'top':{'terms':{'field':'tag','size':2,'shard_size':2},'aggs':{'mean':{'avg':{'field':'price'}},
          'cheap':{'bucket_selector':{'buckets_path':{'mean':'mean'},'script':'params.mean < 12'}}}}}}""",
                "--format json")
            .json();
    assertThat(json.at("/aggregations/top/do_not_belong"))
        .isEqualTo(json("[{'key':'a','true':6,'true_rank':null,'tied':false}]"));
  }

  private Invocation measure(String search, String options) throws IOException {
    Files.writeString(directory.resolve("q.json"), search.replace('\'', '"'));
    return Invocation.of(directory, "", "measure tags.csv --query q.json --shards 2 " + options);
  }

  private static JsonNode json(String text) {
    return Json.parse(text.replace('\'', '"'));
  }
}
