package dev.shardlab.dashboard.formula;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.shardlab.input.InputException;
import dev.shardlab.requests.TestPanels;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FormulaTest {
  /** Two series: rows 0 to 2, and row 3. */
  private static final Formula.Rows ROWS =
      new Formula.Rows() {
        @Override
        public int size() {
          return 4;
        }

        @Override
        public double[] values(List<String> path, String name) {
          return path.get(0).equals("a.b-c")
              ? new double[] {4, 10, 1, 7}
              : new double[] {2, 0, Double.NaN, 1};
        }

        @Override
        public double[] intervalMillis() {
          return new double[4];
        }

        @Override
        public List<int[]> series() {
          return List.of(new int[] {0, 1, 2}, new int[] {3});
        }
      };

  private static Formula compile(FormulaSyntax syntax) {
    if (syntax instanceof FormulaSyntax.Call call) {
      return FormulaFunctions.apply(
          call.function(),
          call.arguments().stream().map(FormulaTest::compile).toList(),
          call.named());
    }
    return syntax instanceof FormulaSyntax.Name name
        ? Formula.value(List.of(name.text()), "value")
        : Formula.constant(((FormulaSyntax.Numeral) syntax).value());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          1 + 2 * 3 - -4 / 2|9.0, 9.0, 9.0, 9.0
          8 - 2 - 1|5.0, 5.0, 5.0, 5.0
          a.b-c / 'other field'|2.0, NaN, NaN, 7.0
          defaults(other, -1)|2.0, 0.0, -1.0, 1.0
          ifelse(a.b-c >= 7, 1e2, round(2 / 3, 2))|0.67, 100.0, 0.67, 100.0
          differences(a.b-c)|NaN, 6.0, -9.0, NaN
          counter_rate(a.b-c)|NaN, 6.0, 1.0, NaN
          cumulative_sum(other)|2.0, 2.0, 2.0, 1.0
          moving_average(a.b-c, window=1)|NaN, 4.0, 10.0, NaN
          overall_sum(a.b-c)|15.0, 15.0, 15.0, 7.0
          """)
  void formulas_giveANumberForEachRow(String formula, String expected) {
    assertThat(Arrays.toString(compile(FormulaParser.parse(formula)).evaluate(ROWS)))
        .isEqualTo("[" + expected + "]");
  }

  @Test
  void aNamedArgument_keepsTheEscapesOfItsQuery() {
    assertThat(FormulaParser.parse("count(kql='a: \\'b\\' and c: d\\*', shift=\"1h\")"))
        .isEqualTo(
            new FormulaSyntax.Call(
                "count", List.of(), Map.of("kql", "a: 'b' and c: d\\*", "shift", "1h")));
  }

  @Test
  @Tag("limits")
  void lengthDepthAndOperators_areLimited() {
    assertThatThrownBy(() -> FormulaParser.parse("1".repeat(FormulaParser.LONGEST + 1)))
        .hasMessageContaining("10,000 characters");
    assertThatThrownBy(() -> FormulaParser.parse("-(".repeat(4_000)))
        .hasMessageContaining(FormulaParser.DEEPEST + " levels");
    assertThatThrownBy(() -> FormulaParser.parse("1+".repeat(4_000) + "1"))
        .hasMessageContaining(FormulaParser.MOST_OPERATORS + " operators");
    assertThat(
            compile(FormulaParser.parse("1+".repeat(FormulaParser.MOST_OPERATORS) + "1"))
                .evaluate(ROWS))
        .containsOnly(501);
  }

  @Test
  void aMangledFormula_isRefusedOrGivesEveryRow() {
    Random random = TestPanels.random();
    String formula =
        "ifelse(a.b-c >= 1.5e1, moving_average('x y', window=3) / -2, clamp(overall_max(b) * (1 - c), 0, .5))";
    long computed =
        TestPanels.rounds(3_000)
            .mapToObj(round -> TestPanels.mangle(formula, "()'\"\\,=<>-+*/.e9 ", random))
            .filter(
                mangled -> {
                  try {
                    assertThat(compile(FormulaParser.parse(mangled)).evaluate(ROWS)).hasSize(4);
                    return true;
                  } catch (InputException refused) {
                    return false;
                  }
                })
            .count();
    assertThat(computed).isGreaterThan(150);
  }
}
