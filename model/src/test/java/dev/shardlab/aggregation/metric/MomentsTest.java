package dev.shardlab.aggregation.metric;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class MomentsTest {
  private static final List<String> FIELDS = List.of("a", "b", "c");

  @Test
  void addingColumns_givesTheDigitsOfMergingEachDocument() {
    Random random = new Random(1);
    double[][] columns = new double[FIELDS.size()][];
    Arrays.setAll(columns, field -> random.doubles(500, -3, 9).map(Math::exp).toArray());
    Moments merged = new Moments(FIELDS.size());
    double[] zeros = new double[FIELDS.size() * FIELDS.size()];
    for (int row = 0; row < 500; row++) {
      double[] values = {columns[0][row], columns[1][row], columns[2][row]};
      merged.merge(new MatrixStats.Group(FIELDS, 1, values, zeros, zeros, zeros));
    }

    Moments added = new Moments(FIELDS.size());
    added.addAll(columns, 0, 123);
    added.addAll(columns, 123, 500);

    assertThat(added.result(FIELDS)).usingRecursiveComparison().isEqualTo(merged.result(FIELDS));
  }
}
