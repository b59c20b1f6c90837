package dev.shardlab.rest;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shardlab.cluster.ClusterOptions;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Scripts read the cluster's clock, not the machine's. */
class ScriptClockTest extends RestFixture {
  private static final long NOW = 1_700_000_000_000L;

  @BeforeEach
  void stopTheClock() {
    restart(
        ClusterOptions.defaults()
            .withClock(Clock.fixed(Instant.ofEpochMilli(NOW), ZoneOffset.UTC)));
    load("books", 1, 1);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "System.currentTimeMillis()",
        "new Date().getTime()",
        "Calendar.getInstance().getTimeInMillis()"
      })
  void searchesAndUpdates_getTheClustersTime(String now) {
    assertThat(
            ok("GET /books/_search {'script_fields': {'t': {'script': '" + now + "'}}}")
                .at("/hits/hits/0/fields/t/0")
                .asLong())
        .isEqualTo(NOW);
    ok("POST /books/_update/0 {'script': 'ctx._source.n = " + now + "'}");
    assertThat(ok("GET /books/_source/0").path("n").asLong()).isEqualTo(NOW);
  }

  @Test
  void scriptThatReadsTheClock_isNotCached() {
    String search =
        "GET /books/_search {'size': 0, 'aggs': {'t': {'max': {'script': 'System.currentTimeMillis()'}}}}";
    ok(search);
    ok(search);
    assertThat(
            ok("GET /books/_stats/request_cache")
                .at("/_all/total/request_cache/hit_count")
                .asInt(-1))
        .isZero();
  }

  @Test
  void pipeline_hasNoClock_butCanSetACalendar() {
    String search =
        "GET /books/_search {'aggs': {'k': {'terms': {'field': 'kind'}, 'aggs': {'y': {'bucket_script': {'buckets_path': {'n': '_count'},"
            + " 'script': 'def c = Calendar.getInstance(); %s c.get(Calendar.YEAR)'}}}}}}";
    assertThat(
            ok(search.formatted("c.setTimeInMillis(0);"))
                .at("/aggregations/k/buckets/0/y/value")
                .asInt())
        .isEqualTo(1970);
    assertThat(send(search.formatted("")).text()).contains("reading the clock");
  }
}
