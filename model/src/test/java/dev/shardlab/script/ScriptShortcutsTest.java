package dev.shardlab.script;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shardlab.column.Encoding;
import dev.shardlab.json.Json;
import dev.shardlab.segment.Snapshot;
import dev.shardlab.segment.TestShards;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.Random;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ScriptShortcutsTest {
  private static final int[] DOCS = IntStream.range(0, 200).toArray();
  private static final Snapshot SHARD = shard();
  private static final List<String> LEAVES =
      List.of(
          "doc.n.value",
          "doc.f.value",
          "doc.few.value",
          "doc.many.size()",
          "doc.at.value.hour",
          "doc.at.value.toInstant().toEpochMilli()",
          "(doc.gap.empty ? 7L : doc.gap.value)",
          "3",
          "2147483647",
          "5L",
          "0.1",
          "1.1f",
          "params.by");

  @Test
  void batches_ofRandomExpressions_giveWhatSingleRunsDo() {
    Random random = new Random(1);
    int batched = 0;
    for (int round = 0; round < 1_500; round++) {
      boolean isTest = round % 3 == 0;
      String source = isTest ? test(random, 3) : number(random, 3);
      DocScript script = bound(source, "{'by':-4}");
      long[] results = new long[DOCS.length];
      if (isTest
          ? script.testAll(DOCS, DOCS.length, results)
          : script.runAllAsDoubles(DOCS, DOCS.length, results)) {
        batched++;
        assertThat(results)
            .as(source)
            .isEqualTo(
                each(
                    doc ->
                        isTest
                            ? (script.test(doc) ? 1 : 0)
                            : Encoding.encodeDouble(script.runAsDouble(doc))));
      }
      if (script.runAll(DOCS, DOCS.length, results)) {
        assertThat(LongStream.of(results).mapToObj(script::result).toList())
            .as(source)
            .isEqualTo(IntStream.of(DOCS).mapToObj(script::run).toList());
      }
    }
    assertThat(batched).isGreaterThan(750);
  }

  @ParameterizedTest
  @ValueSource(strings = {"doc.gap.value + 1", "doc.n.value / doc.few.value", "Math.random()"})
  void batch_thatFailsOrDraws_isLeftToSingleRuns(String source) {
    assertThat(bound(source, "{}").runAllAsDoubles(DOCS, DOCS.length, new long[DOCS.length]))
        .isFalse();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "doc.k.value + ' ' + doc.few.value / 2",
        "doc.gap.empty ? 'none' : doc.gap.value",
        "def name = 'k'; doc[name].value + doc.few.value"
      })
  void script_overFewValues_runsOnceForEachCombination(String source) {
    DocScript script = bound(source, "{}");
    long[] results = new long[DOCS.length];
    List<Integer> runs = new ArrayList<>();

    distinct(script, new long[DOCS.length], runs);
    assertThat(distinct(script, results, runs)).isTrue();

    assertThat(runs).hasSizeLessThan(20);
    assertThat(results).isEqualTo(each(doc -> hash(script.run(doc))));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "doc.few.value + _score",
        "doc.few.value > 1 ? params._source.n : 0",
        "doc.few.value + Math.random()",
        "doc.many.size()",
        "def name = 'n'; doc[name].value",
        "doc.gap.value"
      })
  void script_thatFailsOrReadsMore_isLeftToSingleRuns(String source) {
    assertThat(distinct(bound(source, "{}"), new long[DOCS.length], new ArrayList<>())).isFalse();
  }

  @Test
  void script_thatCanChangeItsParams_isLeftToSingleRuns() {
    DocScript script = bound("params.seen.add(1); params.seen.size()", "{'seen':[]}");

    assertThat(distinct(script, new long[DOCS.length], new ArrayList<>())).isFalse();
  }

  private static boolean distinct(DocScript script, long[] into, List<Integer> runs) {
    return script.runEachDistinct(
        DOCS,
        DOCS.length,
        into,
        doc -> {
          runs.add(doc);
          return OptionalLong.of(hash(script.run(doc)));
        });
  }

  private static long hash(@Nullable Object result) {
    return String.valueOf(result).hashCode();
  }

  private static long[] each(IntToLongFunction run) {
    return IntStream.of(DOCS).mapToLong(run).toArray();
  }

  private static DocScript bound(String source, String params) {
    DocScript script =
        new Script(source, Script.PAINLESS, Json.parse(TestShards.json(params))).bind(SHARD);
    script.segment(0);
    return script;
  }

  private static String number(Random random, int depth) {
    if (depth == 0) {
      return LEAVES.get(random.nextInt(LEAVES.size()));
    }
    String left = number(random, depth - 1);
    String right = number(random, random.nextInt(depth));
    return switch (random.nextInt(10)) {
      case 0 -> "(" + test(random, depth - 1) + " ? " + left + " : " + right + ")";
      case 1 -> "(" + oneOf(random, "(int) (long) (float) (double) -") + " (" + left + "))";
      case 2 -> "Math." + oneOf(random, "abs round sqrt") + "(" + left + ")";
      case 3 -> "Math.max(" + left + ", " + right + ")";
      case 4 -> "((long) " + left + " " + oneOf(random, "& << >>>") + " (int) " + right + ")";
      default -> "(" + left + " " + oneOf(random, "+ - * / %") + " " + right + ")";
    };
  }

  private static String test(Random random, int depth) {
    return depth > 0 && random.nextInt(3) == 0
        ? "("
            + test(random, depth - 1)
            + " "
            + oneOf(random, "&& || &&!")
            + test(random, depth - 1)
            + ")"
        : "("
            + number(random, depth / 2)
            + " "
            + oneOf(random, "< <= > >= == !=")
            + " "
            + number(random, 0)
            + ")";
  }

  private static String oneOf(Random random, String words) {
    String[] choices = words.split(" ", -1);
    return choices[random.nextInt(choices.length)];
  }

  private static Snapshot shard() {
    Random random = new Random(2);
    return TestShards.of(
        "{'properties':{'n':{'type':'long'},'f':{'type':'float'},'few':{'type':'byte'},'gap':{'type':'long'},'many':{'type':'long'},'at':{'type':'date'},'k':{'type':'keyword'}}}",
        IntStream.of(DOCS)
            .mapToObj(
                doc ->
                    "{'n':%d,'f':%s,'few':%d,'gap':%s,'many':%s,'at':%d,'k':'k%d'}"
                        .formatted(
                            random.nextLong() >> random.nextInt(63),
                            100 * random.nextGaussian(),
                            random.nextInt(4),
                            oneOf(random, "null 1 3"),
                            oneOf(random, "[] [1] [1,2]"),
                            random.nextLong(1L << 40),
                            random.nextInt(3)))
            .toArray(String[]::new));
  }
}
