package dev.shardlab.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AuditCommandTest {
  private static final String SHOP = "audit shop.csv shop-dashboard.ndjson --shards 20";

  @TempDir Path directory;

  @BeforeEach
  void copyTheShop() throws IOException {
    for (String name : List.of("shop.csv", "shop-dashboard.ndjson")) {
      Files.copy(Path.of(name), directory.resolve(name));
    }
  }

  private Invocation run(String command) {
    return Invocation.of(directory, "", command);
  }

  private void write(String name, String text) throws IOException {
    Files.writeString(directory.resolve(name), text.replace('`', '"'));
  }

  private String dashboard() throws IOException {
    return Files.readString(directory.resolve("shop-dashboard.ndjson"));
  }

  private static JsonNode panel(JsonNode audit, String title) {
    return audit
        .path("panels")
        .valueStream()
        .filter(panel -> panel.path("title").asText().equals(title))
        .findFirst()
        .orElseThrow();
  }

  private static String grafana(String bucket, String metric) {
    return "{`title`: `G`, `time`: {`from`: `2026-03-01`, `to`: `2026-03-29`}, `panels`: [{`title`: `P`, `targets`: [{`timeField`: `at`, `bucketAggs`: [%s], `metrics`: [%s]}]}]}"
        .formatted(bucket, metric);
  }

  @Test
  void eachPanel_hasTheFactsOfMeasure_underItsOwnLabels() throws IOException {
    write(
        "best.console", run("audit --print-requests shop-dashboard.ndjson --panel sellers").out());
    JsonNode measured =
        run("measure shop.csv --query best.console --shards 20 --engine es8 --format json").json();

    JsonNode audit = run(SHOP + " --format json").json();

    JsonNode best = panel(audit, "Best sellers");
    assertThat(audit.path("panels").findValuesAsText("verdict"))
        .containsExactly("wrong", "wrong", "right", "right");
    for (String key :
        List.of(
            "verdict",
            "matched",
            "values",
            "wrong_values",
            "missing",
            "do_not_belong",
            "worst_error")) {
      assertThat(best.path(key)).as(key).isEqualTo(measured.path(key));
    }
    assertThat(best.at("/aggregations/Product")).isEqualTo(measured.at("/aggregations/0"));
    assertThat(panel(audit, "Revenue by day").at("/aggregations/at per 1d/buckets/1/key").asText())
        .isEqualTo("2026-03-02 00:00");
  }

  @Test
  void theCorrectedExport_differsOnlyInItsFixes_andPassesTheCheck() throws IOException {
    assertThat(run(SHOP + " --check --out " + directory.resolve("out")).status()).isEqualTo(1);

    assertThat(
            Files.readString(directory.resolve("out/shop-dashboard.corrected.ndjson"))
                .replaceAll(
                    ",\\\\\"accuracyMode\\\\\":true|,\\\\\"json\\\\\":\\\\\"\\{[^}]*}\\\\\"", ""))
        .isEqualTo(dashboard());
    assertThat(
            run("audit shop.csv out/shop-dashboard.corrected.ndjson --shards 20 --check").status())
        .isZero();
  }

  @Test
  void aSampledPanel_isToldToStopSampling_andThenWhatElseToChange() throws IOException {
    Files.writeString(
        directory.resolve("shop-dashboard.ndjson"),
        dashboard().replace("\\\"main\\\":{", "\\\"main\\\":{\\\"sampling\\\":0.1,"));

    run(SHOP + " --out " + directory.resolve("out"));
    JsonNode audit = Json.parse(Files.readString(directory.resolve("out/report.json")));

    assertThat(panel(audit, "Best sellers").path("fix").asText())
        .containsSubsequence("set Sampling to 100%", "accuracy mode");
    assertThat(panel(audit, "Best sellers").at("/aggregations/Sampling/reported").asDouble())
        .isBetween(1_900.0, 2_900.0);
    assertThat(panel(audit, "Revenue per customer by country").path("verdict_if_fixed").asText())
        .isEqualTo("right");
    assertThat(
            run("audit shop.csv out/shop-dashboard.corrected.ndjson --shards 20 --check").status())
        .isZero();
  }

  @Test
  void aSampler_isNotMendedByAShardSizeInsideIt() throws IOException {
    write(
        "q.json",
        "{`aggs`: {`s`: {`sampler`: {`shard_size`: 5}, `aggs`: {`t`: {`terms`: {`field`: `country`}}}}}}");

    JsonNode panel = run("audit shop.csv q.json --shards 20 --format json").json().at("/panels/0");

    assertThat(panel.path("fix").asText())
        .isEqualTo("Take the sampler out, unless only the best matches are meant.");
    assertThat(panel.path("verdict_if_fixed").asText()).isEqualTo("right");
  }

  @Test
  void grafana_getsASizeAtWhichShardsSendEveryTerm() throws IOException {
    write(
        "g.json",
        grafana(
            "{`id`: `2`, `type`: `terms`, `field`: `product`, `settings`: {`size`: `5`, `orderBy`: `_count`}}",
            "{`id`: `1`, `type`: `count`}"));

    assertThat(run("audit shop.csv g.json --shards 20 --out " + directory.resolve("out")).out())
        .contains("Fix: Raise Size to 127, so that shards send all 200 terms.");
    assertThat(run("audit shop.csv out/g.corrected.json --shards 20 --check").status()).isZero();
  }

  @Test
  void uncheckedPanels_failTheCheckUnlessAllowed_andSayWhichRangeHasData() throws IOException {
    write("old.ndjson", dashboard().replace("2026-03-", "2020-03-"));

    Invocation audit = run("audit shop.csv old.ndjson --check");

    assertThat(audit.status()).isEqualTo(1);
    assertThat(audit.out())
        .contains("Try --from 2026-03-01 --to 2026-03-29.", "No panel could be checked.");
    assertThat(run("audit shop.csv old.ndjson --check --allow-unchecked").status()).isZero();
    assertThat(run("audit shop.csv old.ndjson --check --from 2026-03-01 --to 2026-03-29").status())
        .isZero();
  }

  @Test
  void aPanelThatTheDataDoesNotSuit_leavesTheOthers() throws IOException {
    write(
        "three.console",
        """
        # Mean of text
        GET _search
        {`aggs`: {`a`: {`avg`: {`field`: `country`}}}}
        # Typo
        GET _search
        {`aggs`: {`a`: {`terms`: {`field`: `contry`}}}}
        # Fine
        GET _search
        {`aggs`: {`a`: {`terms`: {`field`: `country`}}}}""");

    JsonNode audit = run("measure shop.csv --query three.console --format json").json();

    assertThat(panel(audit, "Mean of text").path("reason").asText())
        .contains("shop.csv:2: country");
    assertThat(panel(audit, "Typo").path("reason").asText()).contains("did you mean [country]");
    assertThat(panel(audit, "Fine").path("verdict").asText()).isEqualTo("right");
    run("advise shop.csv --query three.console")
        .assertRefused("three.console: expected one search, found 3");
    assertThat(run("advise shop.csv --query three.console --panel fine --trials 10").status())
        .isZero();
  }

  @Test
  void aPhraseFilter_onAKeyword_meansTheWholeValue() throws IOException {
    write(
        "d.ndjson",
        "{`at`: `2026-03-02`, `kind`: `sale`, `note`: `a big one`}\n{`at`: `2026-03-02`, `kind`: `sale return`, `note`: `a big one`}");
    write(
        "v.ndjson",
        """
        {`type`: `index-pattern`, `id`: `v`, `attributes`: {`title`: `d`, `fields`: [{`name`: `kind`, `esTypes`: [`keyword`]}, {`name`: `note`, `esTypes`: [`text`]}]}}
        {`type`: `visualization`, `id`: `c`, `attributes`: {`title`: `Sales`, `visState`: {`type`: `metric`, `aggs`: [{`type`: `count`}]},
         `kibanaSavedObjectMeta`: {`searchSourceJSON`: {`index`: `v`, `filter`: [{`query`: {`match_phrase`: {`kind`: `sale`}}}, {`query`: {`match_phrase`: {`note`: `big`}}}]}}}}""");

    assertThat(
            run("audit d.ndjson v.ndjson --format json")
                .json()
                .at("/panels/0/aggregations/Count/true")
                .asInt())
        .isEqualTo(1);
  }

  @Test
  void anOtherBucket_holdsTheDocumentsOutsideTheList() throws IOException {
    write(
        "other.ndjson",
        dashboard().replace("\\\"otherBucket\\\":false", "\\\"otherBucket\\\":true"));

    JsonNode countries =
        run("audit shop.csv other.ndjson --panel country --format json")
            .json()
            .at("/panels/0/aggregations");

    long shown =
        countries
            .at("/Country/buckets")
            .valueStream()
            .mapToLong(bucket -> bucket.path("true").asLong())
            .sum();
    assertThat(countries.at("/Outside Country/buckets/0/true").asLong())
        .isPositive()
        .isEqualTo(2_400 - shown);
    assertThat(run("audit shop.csv other.ndjson --panel country --print-requests").out())
        .contains("other-filter");
  }

  @Test
  void aFormula_isWrongWhereItMagnifiesAnErrorThatIsClose() throws IOException {
    write(
        "users.csv",
        IntStream.range(0, 8_000)
            .mapToObj(n -> "2026-03-02,DE,u" + n + ",1\n")
            .collect(Collectors.joining("", "at,country,customer,total\n", "")));
    write(
        "repeats.ndjson",
        dashboard()
            .replace(
                "sum(total) / unique_count(customer)", "count() + 100 - unique_count(customer)"));

    JsonNode panel =
        run("audit users.csv repeats.ndjson --panel country --format json").json().at("/panels/0");

    JsonNode row = panel.at("/aggregations/Country/buckets/0/aggregations");
    assertThat(Math.abs(row.at("/Unique count of customer/relative_error").asDouble()))
        .isStrictlyBetween(0.0, 0.01);
    assertThat(row.at("/Revenue per customer/true").asInt()).isEqualTo(100);
    assertThat(row.at("/Revenue per customer/error").asInt())
        .isEqualTo(-row.at("/Unique count of customer/error").asInt());
    assertThat(panel.path("verdict").asText()).isEqualTo("wrong");
    assertThat(panel.path("fix").asText()).contains("Lens has no setting");
  }

  @Test
  void whatIf_givesTheAnswerOfTheOtherCluster() {
    JsonNode compared =
        run(SHOP + " --panel sellers --what-if shards=5 --format json").json().at("/panels/0");
    JsonNode onFive =
        run("audit shop.csv shop-dashboard.ndjson --shards 5 --panel sellers --format json")
            .json()
            .at("/panels/0");

    assertThat(compared.at("/what_if/aggregations"))
        .isEqualTo(onFive.path("aggregations"))
        .isNotEqualTo(compared.path("aggregations"));
    assertThat(compared.at("/what_if/better").asInt())
        .isGreaterThan(compared.at("/what_if/worse").asInt());
    run(SHOP + " --what-if shard=5")
        .assertRefused("[--what-if] unknown field [shard] did you mean [shards]?");
  }

  @Test
  void anAlert_countsWhatFiresAgainstWhatShould_asASelectorDoes() throws IOException {
    String list = "{`aggs`: {`top`: {`terms`: {`field`: `product`, `shard_size`: 15}%s}}}";
    write("plain.json", list.formatted(""));
    write(
        "selecting.json",
        list.formatted(
            ", `aggs`: {`busy`: {`bucket_selector`: {`buckets_path`: {`n`: `_count`}, `script`: `params.n >= 50`}}}"));

    JsonNode measured =
        run("measure shop.csv --query plain.json --shards 20 --alert 'top >= 50' --format json")
            .json();
    JsonNode selected =
        run("measure shop.csv --query selecting.json --shards 20 --format json")
            .json()
            .at("/alerts/0");

    long missed =
        Stream.of("buckets", "missing")
            .flatMap(key -> measured.at("/aggregations/top/" + key).valueStream())
            .filter(row -> row.path("true").asInt() >= 50 && row.path("reported").asInt() < 50)
            .count();
    assertThat(measured.at("/alerts/0/missed").asLong()).isPositive().isEqualTo(missed);
    assertThat(measured.at("/alerts/0/false_alarms").asInt()).isZero();
    assertThat(measured.at("/alerts/0/odds/right/of").asInt()).isEqualTo(100);
    assertThat(((ObjectNode) selected).<JsonNode>without("alert"))
        .isEqualTo(((ObjectNode) measured.at("/alerts/0")).without("alert"));
    run("measure shop.csv --query plain.json --alert 'tpo > 1'")
        .assertRefused("--alert names [tpo]");
  }

  @Test
  void anAlertOnADistinctCount_hasOddsOverDataLikeThis() throws IOException {
    write(
        "users.json",
        "{`aggs`: {`users`: {`cardinality`: {`field`: `customer`, `precision_threshold`: 10}}}}");

    JsonNode alerts =
        run("measure shop.csv --query users.json --alert 'users > 395' --alert 'users > 40' --format json")
            .json()
            .path("alerts");

    assertThat(alerts.at("/0/odds/over").asText()).isEqualTo("data_like_this");
    assertThat(alerts.at("/0/odds/right/rate").asDouble()).isBetween(0.35, 0.65);
    assertThat(alerts.at("/1/odds/right/rate").asDouble()).isEqualTo(1);
  }

  @Test
  void aSlidingRange_missesTheCache_unlessItIsRounded() throws IOException {
    String sliding =
        grafana("{`id`: `2`, `type`: `terms`, `field`: `country`}", "")
            .replace("`2026-03-01`", "`now-1d`")
            .replace("`2026-03-29`}", "`now`}, `refresh`: `15s`");
    write("sliding.json", sliding);
    write("rounded.json", sliding.replace("`now-1d`", "`now-1d/m`").replace("`now`", "`now/m`"));

    JsonNode miss = run("audit shop.csv sliding.json --format json").json().at("/cache_misses/0");

    assertThat(miss.path("reason").asText()).isEqualTo("sliding_range");
    assertThat(miss.at("/hit_rate_if_rounded/1m").asDouble()).isEqualTo(0.75);
    assertThat(run("audit shop.csv rounded.json --format json").json().path("cache_misses"))
        .isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "audit shop.csv|audit takes the data, and then",
        "audit shop.csv missing.json|missing.json: no such file",
        "audit shop.csv shop-dashboard.ndjson --from yesterday|\"yesterday\" is not a time",
        "audit shop.csv shop-dashboard.ndjson --from 2026-03-02 --to 2026-03-01|the time range starts at",
        "audit shop.csv shop-dashboard.ndjson --var host=a|no dashboard has the variable [host]",
        "audit shop.csv shop-dashboard.ndjson --panel nothing|no panel has \"nothing\" in its title",
        "audit shop.csv shop-dashboard.ndjson --alert Revenue|--alert takes a name"
      })
  void misuse_isRefused(String command, String message) {
    run(command).assertRefused(message);
  }
}
