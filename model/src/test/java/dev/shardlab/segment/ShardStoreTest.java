package dev.shardlab.segment;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.shardlab.column.Column;
import dev.shardlab.engine.Engine;
import dev.shardlab.engine.EngineException;
import dev.shardlab.json.Json;
import dev.shardlab.mapping.Mapping;
import dev.shardlab.memory.SearchBudget;
import dev.shardlab.segment.WriteResult.Outcome;
import dev.shardlab.segment.WriteResult.Written;
import dev.shardlab.settings.Settings;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.FixedBitSet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ShardStoreTest {
  private static final String MAPPING =
      "{'properties': {'n': {'type': 'long'}, 'pad': {'type': 'keyword'},"
          + " 'items': {'type': 'nested', 'properties': {'n': {'type': 'long'}}}}}";
  private static final BytesRef EMPTY = new BytesRef("{}");

  private final ShardStore store = TestShards.store(Engine.ES7, "{}", MAPPING);

  @ParameterizedTest
  @ValueSource(strings = {"{}", "{'sort.field': 'n', 'sort.order': 'desc'}"})
  void randomWrites_leaveWhatAMapWould_andNeverChangeAnOlderSnapshot(String settings) {
    ShardStore shard = TestShards.store(Engine.ES8, settings, MAPPING);
    Random random = new Random(7);
    Map<String, String> expected = new TreeMap<>();
    Map<String, String> visible = Map.of();
    for (int step = 0; step < 4000; step++) {
      String id = "id" + random.nextInt(600);
      if (random.nextInt(5) == 0) {
        assertThat(shard.delete(id, WriteCondition.NONE).outcome())
            .isEqualTo(expected.remove(id) == null ? Outcome.NOT_FOUND : Outcome.DELETED);
      } else {
        String source = document(random.nextInt(1000), random.nextInt(3));
        assertThat(TestShards.index(shard, id, source).outcome())
            .isEqualTo(expected.put(id, source) == null ? Outcome.CREATED : Outcome.UPDATED);
      }
      String other = "id" + random.nextInt(600);
      StoredDocument got = shard.get(other);
      assertThat(got == null ? null : text(got.source())).isEqualTo(expected.get(other));
      if (random.nextInt(step < 2000 ? 30 : 400) == 0) {
        assertThat(contents(shard.snapshot())).isEqualTo(visible);
        visible = contents(random.nextInt(15) == 0 ? shard.forceMerge(2) : shard.refresh());
        assertThat(visible).isEqualTo(expected);
      }
    }
  }

  @Test
  void aRefusedDocument_leavesNothingBehind() {
    TestShards.index(store, "a", "{'n': 1}");
    assertThatThrownBy(() -> TestShards.index(store, "a", "{'pad': 'x', 'new': 1, 'n': 'one'}"))
        .hasMessageContaining("failed to parse field [n] of type [long] in document with id 'a'");
    assertThat(TestShards.index(store, "b", "{}").seqNo()).isEqualTo(1);
    Snapshot snapshot = store.refresh();
    assertThat(snapshot.rootCount()).isEqualTo(2);
    assertThat(snapshot.mapping().field("new")).isNull();
    assertThat(snapshot.segments().get(0).column("pad").dictionary().size()).isZero();
  }

  @Test
  void aNewField_isHandedBackAndNothingIsWritten() {
    WriteResult result =
        store.index("a", null, new BytesRef("{\"items\":{\"b\":true}}"), WriteCondition.NONE);
    assertThat(((WriteResult.NeedsMapping) result).update())
        .hasToString(
            TestShards.json(
                "{'properties':{'items':{'type':'nested','properties':{'b':{'type':'boolean'}}}}}"));
    assertThat(store.get("a")).isNull();
  }

  @Test
  void conditions_conflictAsInTheEngines() {
    assertThat(store.index("a", "r", EMPTY, WriteCondition.ABSENT))
        .isEqualTo(new Written(Outcome.CREATED, 1, 0, 1));
    assertConflict(WriteCondition.ABSENT, "document already exists (current version [1])");
    assertConflict(new WriteCondition.Unchanged(5, 1), "current document has seqNo [0]");
    assertConflict(
        new WriteCondition.External(1, false), "is higher or equal to the one provided [1]");
    assertThat(store.index("a", "r", EMPTY, new WriteCondition.External(1, true)))
        .isEqualTo(new Written(Outcome.UPDATED, 1, 1, 1));
    store.refresh();
    store.startTerm(2);
    assertThat(store.index("a", "r", EMPTY, new WriteCondition.Unchanged(1, 1)))
        .isEqualTo(new Written(Outcome.UPDATED, 2, 2, 2));
    Segment segment = store.refresh().segments().get(1);
    assertThat(
            List.of(
                segment.routing(0), segment.version(0), segment.seqNo(0), segment.primaryTerm(0)))
        .isEqualTo(List.of("r", 2L, 2L, 2L));
  }

  @Test
  void aDeletedDocument_failsAConditionOnItsSequenceNumber() {
    assertConflict(
        new WriteCondition.Unchanged(store.delete("a", WriteCondition.NONE).seqNo(), 1),
        "no document was found");
  }

  @Test
  void forceMerge_interleavesNewAndOldSegmentsAsTheEnginesDo() {
    for (int id = 0; id < 5; id++) {
      TestShards.index(store, "" + id, "{}");
      store.refresh();
    }
    assertThat(IntStream.range(0, 5).mapToObj(store.forceMerge(1).segments().get(0)::id))
        .containsExactly("4", "0", "3", "1", "2");
  }

  @Test
  void aDeletedVersion_goesOnCountingForAMinute() {
    AtomicLong seconds = new AtomicLong();
    ShardStore timed =
        new ShardStore("test", 0, store.mapping(), () -> Instant.ofEpochSecond(seconds.get()));
    timed.delete("a", new WriteCondition.External(9, false));
    timed.delete("b", new WriteCondition.External(9, false));
    seconds.set(60);
    assertThat(TestShards.index(timed, "a", "{}").version()).isEqualTo(10);
    seconds.set(61);
    assertThat(TestShards.index(timed, "b", "{}").version()).isEqualTo(1);
  }

  @Test
  void refresh_keepsTheSnapshotIfNothingChanged_andKeepsSegmentsFew() {
    for (int id = 0; id < 200; id++) {
      TestShards.index(store, "id" + id, "{}");
      assertThat(store.refresh().segments()).hasSizeBetween(1, 10);
    }
    Snapshot last = store.snapshot();
    assertThat(store.refresh()).isSameAs(last);
    assertThat(last.rootCount()).isEqualTo(200);
  }

  @Test
  void aFullBuffer_becomesASegmentThatSearchesSeeOnlyAfterARefresh() {
    for (int id = 0; id < 140_000; id++) {
      store.index(Integer.toString(id), null, EMPTY, WriteCondition.NONE);
    }
    assertThat(store.snapshot().rootCount()).isZero();
    assertThat(store.delete("17", WriteCondition.NONE).outcome()).isEqualTo(Outcome.DELETED);
    assertThat(store.refresh().segments()).hasSize(2);
    assertThat(store.snapshot().rootCount()).isEqualTo(139_999);
  }

  @Test
  void deletedCount_keepsEveryDeleteAndEveryDeadSegmentUntilAMerge() {
    for (String id : List.of("a", "b")) {
      store.index(id, null, EMPTY, WriteCondition.NONE);
      store.refresh();
    }
    store.delete("b", WriteCondition.NONE);
    store.delete("never", WriteCondition.NONE);
    assertThat(store.refresh().deletedCount()).isEqualTo(3);
    assertThat(store.forceMerge(1).deletedCount()).isZero();
    store.delete("a", WriteCondition.NONE);
    assertThat(store.forceMerge(1).segments()).isEmpty();
  }

  @Test
  void get_listsIgnoredFields_beforeAndAfterARefresh() {
    ShardStore lenient =
        TestShards.store(
            Engine.ES7,
            "{}",
            "{'properties': {'n': {'type': 'long', 'ignore_malformed': true}, 'k': {'type': 'keyword', 'ignore_above': 2}}}");
    TestShards.index(lenient, "a", "{'n': 'x', 'k': 'abc'}");
    assertThat(lenient.get("a").ignored()).containsExactly("k", "n");
    lenient.refresh();
    assertThat(lenient.get("a").ignored()).containsExactly("k", "n");
  }

  @Test
  void indexSort_ordersEachSegment_withMissingValuesLast() {
    ShardStore sorted =
        TestShards.store(
            Engine.ES7,
            "{'sort.field': 'n', 'sort.order': 'desc'}",
            "{'properties': {'n': {'type': 'long'}}}");
    List<String> documents = List.of("{}", "{'n': 5}", "{'n': [1, 9]}", "{'n': 5}");
    IntStream.range(0, 4).forEach(id -> TestShards.index(sorted, "" + id, documents.get(id)));
    sorted.refresh();
    TestShards.index(sorted, "gone", "{'n': 1}");
    sorted.delete("gone", WriteCondition.NONE);
    assertThat(sorted.refresh().segments()).hasSize(1);
    Segment segment = sorted.snapshot().segments().get(0);
    assertThat(IntStream.range(0, 4).mapToObj(segment::id)).containsExactly("2", "1", "3", "0");
  }

  @Test
  void aGatheredSegment_isAdoptedWithItsNestedDocumentsAndNewIds() {
    Segment loaded =
        TestShards.of(MAPPING, document(1, 2), document(2, 0), document(3, 1)).segments().get(0);
    store.adopt(
        loaded
            .gather(
                new int[] {
                  loaded.find("2", SearchBudget.unlimited()),
                  loaded.find("0", SearchBudget.unlimited())
                })
            .withIds(position -> "new" + position));
    assertThat(contents(store.refresh()))
        .isEqualTo(Map.of("new0", document(3, 1), "new1", document(1, 2)));
    assertThat(store.delete("new1", WriteCondition.NONE).outcome()).isEqualTo(Outcome.DELETED);
    assertThat(contents(store.forceMerge(1))).isEqualTo(Map.of("new0", document(3, 1)));
  }

  @Test
  void anExperiment_keepsOnlyTheFieldsThatItReads() {
    ShardStore lean =
        TestShards.store(
            Engine.ES7, "{'shardlab': {'loaded_fields': ['n'], 'loads_source': false}}", MAPPING);
    TestShards.index(lean, "a", "{'n': 1, 'pad': 'x'}");
    Segment segment = lean.refresh().segments().get(0);
    assertThat(segment.column("n").valueCount()).isEqualTo(1);
    assertThat(segment.column("pad").valueCount()).isZero();
    assertThat(segment.source(0)).isNull();
  }

  private void assertConflict(WriteCondition condition, String reason) {
    assertThatThrownBy(() -> store.index("a", null, EMPTY, condition))
        .hasMessageContaining(reason)
        .isInstanceOfSatisfying(EngineException.class, e -> assertThat(e.status()).isEqualTo(409));
  }

  private static String document(long number, int items) {
    List<String> nested = new ArrayList<>();
    IntStream.range(0, items).forEach(item -> nested.add("{'n': " + (number + item) + "}"));
    return TestShards.json(
        "{'n': %d, 'items': %s, 'pad': '%s'}".formatted(number, nested, "x".repeat(200)));
  }

  /** Each live source by id, once it is seen to agree with the columns. */
  private static Map<String, String> contents(Snapshot snapshot) {
    Map<String, String> sources = new TreeMap<>();
    for (int number = 0; number < snapshot.segments().size(); number++) {
      Segment segment = snapshot.segments().get(number);
      FixedBitSet roots = snapshot.liveRoots(number);
      Column values = segment.column("n");
      Column items = segment.column("items.n");
      for (int doc = 0; doc < segment.docCount(); doc++) {
        if (roots == null || roots.get(doc)) {
          long value = values.value(values.start(doc));
          int first = segment.firstOf(doc);
          assertThat(text(segment.source(doc))).isEqualTo(document(value, doc - first));
          for (int item = first; item < doc; item++) {
            assertThat(items.value(items.start(item))).isEqualTo(value + item - first);
          }
          assertThat(sources.put(segment.id(doc), text(segment.source(doc)))).isNull();
        }
      }
    }
    return sources;
  }

  private static String text(byte[] bytes) {
    return new String(bytes, StandardCharsets.UTF_8);
  }

  @Test
  void everyId_isFoundAgain_whileTheIdFilterFillsAndIsRebuilt() {
    ShardStore many =
        new ShardStore(
            "many",
            0,
            Mapping.parse(Json.object(), Settings.EMPTY, Engine.ES7),
            InstantSource.system());
    BytesRef source = new BytesRef("{}");
    for (int id = 0; id < 3_000; id++) {
      many.index("id" + id, null, source, WriteCondition.NONE);
      many.index("id" + id / 2, null, source, WriteCondition.NONE);
      if (id % 20 == 0) {
        many.refresh();
      }
    }
    assertThat(many.refresh().liveCount()).isEqualTo(3_000);
  }
}
