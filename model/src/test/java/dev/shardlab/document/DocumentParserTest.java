package dev.shardlab.document;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.shardlab.engine.Engine;
import dev.shardlab.field.Ranges;
import dev.shardlab.format.IpAddresses;
import dev.shardlab.segment.Segment;
import dev.shardlab.segment.ShardReader;
import dev.shardlab.segment.Snapshot;
import dev.shardlab.segment.TestShards;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.lucene.util.BytesRef;
import org.junit.jupiter.api.Test;

class DocumentParserTest {
  @Test
  void nestedDocuments_comeBeforeTheirParents_inTheOrderOfTheSource() {
    Snapshot shard =
        TestShards.of(
            "{'properties': {'a': {'type': 'nested', 'properties': {'b': {'type': 'nested'}}}}}",
            "{'a': [{'b': [{}, {}]}, {'b': {}}]}");
    assertThat(IntStream.range(0, 6).filter(shard.nested(0, "a.b")::get)).containsExactly(0, 1, 3);
    assertThat(IntStream.range(0, 6).filter(shard.nested(0, "a")::get)).containsExactly(2, 4);
    assertThat(IntStream.range(0, 6).filter(shard.liveRoots(0)::get)).containsExactly(5);
  }

  @Test
  void aNullAmongPoints_isRefusedExceptByElasticsearch8() {
    String mapping = "{'properties': {'p': {'type': 'geo_point'}}}";
    List<List<String>> documents = List.of(List.of("{'p': ['1,2', null]}"));
    assertThat(TestShards.segments(Engine.ES8, mapping, documents).rootCount()).isEqualTo(1);
    assertThatThrownBy(() -> TestShards.segments(Engine.ES7, mapping, documents))
        .hasMessageContaining("cannot hold null");
  }

  @Test
  void aRange_isHeldByItsInclusiveEnds() {
    Segment segment =
        TestShards.of(
                "{'properties': {'n': {'type': 'integer_range'}, 'ip': {'type': 'ip_range'}}}",
                "{'n': {'gt': 1}, 'ip': {'gte': '10.0.0.0', 'lt': '10.0.1.0'}}")
            .segments()
            .get(0);
    BytesRef numbers = segment.column("n").dictionary().term(0);
    assertThat(List.of(Ranges.lower(numbers), Ranges.upper(numbers)))
        .containsExactly(2L, (long) Integer.MAX_VALUE);
    BytesRef addresses = segment.column("ip").dictionary().term(0);
    assertThat(IpAddresses.format(new BytesRef(addresses.bytes, addresses.offset + 16, 16)))
        .isEqualTo("10.0.0.255");
  }

  @Test
  void aConstantKeyword_takesTheFirstValueAndNoOther() {
    String mapping = "{'properties': {'c': {'type': 'constant_keyword'}}}";
    Snapshot shard = TestShards.of(mapping, "{}", "{'c': 'x'}");
    assertThat(ShardReader.of(shard).docValues(0, shard.mapping().field("c")).valueCount())
        .isEqualTo(2);
    assertThatThrownBy(() -> TestShards.of(mapping, "{'c': 'x'}", "{'c': 'y'}"))
        .rootCause()
        .hasMessageContaining("only accepts the value [x]");
  }

  @Test
  void anExcludedField_isIndexedButLeftOutOfTheSource() {
    Segment segment =
        TestShards.of("{'_source': {'excludes': ['b']}}", "{'a': 1, 'b': 2}").segments().get(0);
    assertThat(new String(segment.source(0), StandardCharsets.UTF_8)).isEqualTo("{\"a\":1}");
    assertThat(segment.column("b").max()).isEqualTo(2);
  }

  @Test
  void documentsPastALimit_areRefused() {
    assertRefused("{'" + "a.".repeat(20_000) + "a': 1}", "Limit of mapping depth");
    assertRefused("{'a':".repeat(500) + "1" + "}".repeat(500), "Limit of mapping depth");
    assertRefused("{'a':" + "[".repeat(500) + "]".repeat(500) + "}", "nesting depth");
    assertRefused(
        IntStream.range(0, 5000).mapToObj(n -> "'f" + n + "': 1").collect(joining(",", "{", "}")),
        "Limit of total fields [1000]");
    assertRefused("{'k': '" + "é".repeat(20_000) + "'}", "immense term");
  }

  private static void assertRefused(String document, String reason) {
    var store = TestShards.store(Engine.ES7, "{}", "{'properties': {'k': {'type': 'keyword'}}}");
    assertThatThrownBy(() -> TestShards.index(store, "0", document)).hasMessageContaining(reason);
  }
}
