package dev.shardlab.aggregation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shardlab.engine.Engine;
import dev.shardlab.query.SliceSettings;
import java.util.Comparator;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SlicingTest {
  /** As Elasticsearch 8.19 and 9.2 grouped them on eight cores. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      50000 50000 | [[0, 1]]
      50001 50001 | [[0], [1]]
      60000 30000 25000 9000 8000 100 | [[0, 4], [1, 2, 3, 5]]
      8905 37403 4235 16816 7827 32568 29557 31049 42802 | [[0, 2, 3, 4, 6], [1, 8], [5, 7]]
      69756 47519 32302 83944 23715 71093 76723 20276 78377 54908 49984 33399 61606 24009 | [[0, 5], [1, 10], [2, 11, 13], [3], [4, 6], [7, 8], [9, 12]]
      """)
  void elasticsearch_makesSlicesOfALeastSize(String docCounts, String expected) {
    assertThat(slices(Engine.ES8, SliceSettings.NONE, docCounts)).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      ES7 | all  | 2 | 90000 80000 70000   | [[0, 1, 2]]
      OS2 |      |   | 300000 300000       | [[0, 1]]
      OS2 | all  |   | 300000 5 4 3 2 1 1  | [[0], [1, 2, 3, 4, 5], [6]]
      OS2 | all  | 2 | 9 3 2               | [[0, 2], [1]]
      OS3 |      | 2 | 9 3 2               | [[0], [1, 2]]
      OS3 |      |   | 5 4 3 2 1           | [[0], [1], [2], [3, 4]]
      OS3 |      | 0 | 5 4 3 2 1           | [[0, 1, 2, 3, 4]]
      OS3 | none |   | 5 4 3               | [[0, 1, 2]]
      """)
  void openSearch_followsItsSettings(
      Engine engine,
      @Nullable String mode,
      @Nullable Integer most,
      String docCounts,
      String expected) {
    assertThat(slices(engine, new SliceSettings(mode, null, most), docCounts)).isEqualTo(expected);
  }

  @Test
  void aClustersMode_overridesTheOlderSettingOfAnIndex() {
    SliceSettings cluster = new SliceSettings("none", null, 3);
    assertThat(cluster.under(Map.of("index." + SliceSettings.ENABLED, "true")::get).isOn(true))
        .isFalse();
    assertThat(cluster.under(Map.of("index." + SliceSettings.MODE, "auto")::get))
        .isEqualTo(new SliceSettings("auto", null, 3));
  }

  private static String slices(Engine engine, SliceSettings settings, String docCounts) {
    return new Slicing(engine, 8, settings)
        .group(Stream.of(docCounts.split(" ")).mapToInt(Integer::parseInt).toArray()).stream()
            .sorted(Comparator.comparing(slice -> slice.get(0)))
            .toList()
            .toString();
  }
}
