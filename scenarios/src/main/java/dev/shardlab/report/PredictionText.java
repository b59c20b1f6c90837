package dev.shardlab.report;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.lab.Prediction;
import dev.shardlab.report.html.PageBlock;
import dev.shardlab.report.html.Section;
import dev.shardlab.scenario.Outcome;
import dev.shardlab.text.Table;
import dev.shardlab.text.Tone;
import dev.shardlab.text.Words;
import java.io.PrintWriter;
import java.util.List;

/** Whether a real cluster answered as we said that it would. */
final class PredictionText {
  private static final String CAUSES =
      "Likely causes: writes during the copy, a field that _source does not show as it was indexed, or slices and deleted documents, which the copy lacks.";

  private PredictionText() {}

  static void print(Outcome.Predicted predicted, PrintWriter out) {
    out.println(headline(predicted.prediction()));
    if (!predicted.prediction().holds()) {
      table(predicted.prediction()).print(out, "  ");
      Words.wrap(CAUSES).forEach(out::println);
    }
  }

  static Section section(Outcome.Predicted predicted) {
    Prediction prediction = predicted.prediction();
    List<PageBlock> blocks =
        prediction.holds()
            ? List.of()
            : List.of(PageBlock.Grid.of(table(prediction)), new PageBlock.Note(CAUSES));
    return new Section(
        "Real cluster", headline(prediction), Tone.of(prediction.holds()), blocks, List.of());
  }

  private static String headline(Prediction prediction) {
    String values = Words.count(prediction.values(), "value") + ".";
    return prediction.holds()
        ? "The cluster's own answer matches this prediction exactly, in all " + values
        : "The cluster's own answer differs from this prediction in "
            + Words.number(prediction.differences().size())
            + " of "
            + values;
  }

  private static Table table(Prediction prediction) {
    Table table = new Table("<>>", List.of("", "Predicted", "Actual"));
    for (Prediction.Difference difference : prediction.firstDifferences()) {
      table.row(
          List.of(
              Words.key(difference.path()),
              cell(difference.predicted()),
              cell(difference.actual())));
    }
    return table;
  }

  private static String cell(JsonNode value) {
    return value.isMissingNode() ? "-" : Words.key(value.toString());
  }
}
