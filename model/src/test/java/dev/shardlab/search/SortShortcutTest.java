package dev.shardlab.search;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shardlab.engine.Engine;
import dev.shardlab.segment.TestShards;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SortShortcutTest {
  private static final int DOCS = 7_000;

  @ParameterizedTest
  @CsvSource({"desc, 1, 50", "asc, 1, 50", "desc, 3000, 1", "asc, 3000, 2", "desc, 9000, 400"})
  void visitingTheBestStretchesFirst_agreesWithAFullSort_tiesIncluded(
      String order, int docsPerStep, int noise) {
    Random random = new Random(1);
    int[] values =
        IntStream.range(0, DOCS).map(doc -> doc / docsPerStep + random.nextInt(noise)).toArray();
    List<String> docs =
        IntStream.range(0, DOCS)
            .mapToObj(doc -> "{'n': " + values[doc] + ", 'm': " + doc % 3 + "}")
            .toList();
    TestSearch search =
        new TestSearch(
            Engine.ES7,
            List.of(
                TestShards.segments(
                    "{}", List.of(docs.subList(0, 2_500), docs.subList(2_500, DOCS)))));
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
}
