package dev.shardlab.search;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shardlab.engine.Engine;
import dev.shardlab.segment.TestShards;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SortShortcutTest {
  private static final int DOCS = 7_000;

  @ParameterizedTest
  @CsvSource({"desc, 1, 50", "asc, 1, 50", "desc, 3000, 1", "asc, 3000, 2", "desc, 9000, 400"})
  void visitingTheBestBlocksFirst_agreesWithAFullSort_tiesIncluded(
      String order, int docsPerStep, int noise) {
    Random random = new Random(1);
    int[] values =
        IntStream.range(0, DOCS).map(doc -> doc / docsPerStep + random.nextInt(noise)).toArray();
    TestSearch search = search(doc -> "{'n': " + values[doc] + ", 'm': " + doc % 3 + "}");
    int sign = order.equals("asc") ? 1 : -1;

    assertThat(
            search.ids("{'size': 30, 'query': {'term': {'m': 1}}, 'sort': {'n': '" + order + "'}}"))
        .isEqualTo(
            IntStream.range(0, DOCS)
                .filter(doc -> doc % 3 == 1)
                .boxed()
                .sorted(Comparator.comparingInt(doc -> sign * values[doc]))
                .limit(30)
                .map(String::valueOf)
                .toList());
  }

  @ParameterizedTest
  @CsvSource({"3, 100000", "40, 100000", "5000, 100000", "40, 20", "5000, 3"})
  void collapsingWithinALimit_agreesWithAFullSort_tiesIncluded(int groupCount, int valueCount) {
    Random random = new Random(2);
    int[] values = random.ints(DOCS, 0, valueCount).toArray();
    int[] groups =
        random.ints(DOCS, 0, groupCount).map(group -> random.nextInt(group + 1)).toArray();
    TestSearch search = search(doc -> "{'n': " + values[doc] + ", 'g': " + groups[doc] + "}");
    Set<Integer> seen = new HashSet<>();

    assertThat(search.ids("{'size': 12, 'collapse': {'field': 'g'}, 'sort': {'n': 'desc'}}"))
        .isEqualTo(
            IntStream.range(0, DOCS)
                .boxed()
                .sorted(Comparator.comparingInt(doc -> -values[doc]))
                .filter(doc -> seen.add(groups[doc]))
                .limit(12)
                .map(String::valueOf)
                .toList());
  }

  @ParameterizedTest
  @CsvSource({
    "%d, desc, _last",
    "%d, asc, _first",
    "%d, desc, 6990",
    "%d.5, desc, _last",
    "%d.5, asc, 3",
    "'[%d, 4000]', desc, _last",
    "'[%d, 4000]', asc, _last",
    "'''k%05d''', desc, _last",
    "'''k%05d''', asc, k00002"
  })
  void skippingBlocks_ofAnyKindOfField_agreesWithAFullWindow(
      String value, String order, String missing) {
    Random random = new Random(3);
    TestSearch search =
        search(
            doc ->
                doc / 1_100 == 3 || random.nextInt(400) == 0
                    ? "{}"
                    : "{'n': " + value.formatted(doc + random.nextInt(1_500)) + "}");
    String field = value.contains("k") ? "n.keyword" : "n";
    String sort =
        "'_source': false, 'sort': {'"
            + field
            + "': {'order': '"
            + order
            + "', 'missing': '"
            + missing
            + "'}}}";

    assertThat(search.ids("{'size': 30, " + sort))
        .isEqualTo(search.ids("{'size': " + DOCS + ", " + sort).subList(0, 30));
  }

  private static TestSearch search(IntFunction<String> source) {
    List<String> docs = IntStream.range(0, DOCS).mapToObj(source).toList();
    return new TestSearch(
        Engine.ES7,
        List.of(
            TestShards.segments("{}", List.of(docs.subList(0, 2_500), docs.subList(2_500, DOCS)))));
  }
}
