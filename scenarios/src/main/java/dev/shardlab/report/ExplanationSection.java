package dev.shardlab.report;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.advice.AdviceJson;
import dev.shardlab.advice.TermExplanation;
import dev.shardlab.report.html.Chart;
import dev.shardlab.report.html.PageBlock;
import dev.shardlab.report.html.Section;
import dev.shardlab.report.html.Sheet;
import dev.shardlab.text.Tone;
import dev.shardlab.text.Words;
import java.util.ArrayList;
import java.util.List;

/** The shard-by-term picture: where each term's documents lie, and which of them were cut. */
final class ExplanationSection {
  /** More could not be told apart, and would make the page slow. */
  private static final int MOST_COLUMNS = 200;

  private ExplanationSection() {}

  /** There is at least one term. */
  static Section of(List<TermExplanation> terms) {
    TermExplanation first = terms.get(0);
    long lost = terms.stream().mapToLong(term -> term.trueCount() - term.sentCount()).sum();
    long all = terms.stream().mapToLong(TermExplanation::trueCount).sum();
    boolean single = terms.size() == 1;
    String title =
        single
            ? Words.key(first.key()) + ". " + ExplanationText.summary(first)
            : lost == 0
                ? "No shard cut any of these " + Words.count(terms.size(), "term") + "."
                : "The shards cut "
                    + Words.number((double) lost)
                    + " of the "
                    + Words.count(all, "document")
                    + " of these "
                    + Words.count(terms.size(), "term")
                    + ".";
    return new Section(
        "Shard by term",
        title,
        Tone.of(lost == 0),
        List.of(
            new PageBlock.Note(ExplanationText.heading(first) + "."),
            heatmap(terms),
            PageBlock.Grid.of(
                single ? ExplanationText.shards(first) : ExplanationText.overview(terms))),
        List.of(sheet(terms)));
  }

  private static Chart heatmap(List<TermExplanation> terms) {
    List<TermExplanation.Shard> shards = terms.get(0).shards();
    boolean severalIndices =
        shards.stream().map(TermExplanation.Shard::index).distinct().count() > 1;
    List<String> columns =
        shards.stream()
            .limit(MOST_COLUMNS)
            .map(shard -> (severalIndices ? shard.index() + " " : "") + shard.shard())
            .toList();
    List<Chart.Tile> tiles = new ArrayList<>();
    for (int row = 0; row < terms.size(); row++) {
      for (int column = 0; column < columns.size(); column++) {
        TermExplanation.Shard shard = terms.get(row).shards().get(column);
        String detail =
            "Shard "
                + columns.get(column)
                + ": "
                + Words.count(shard.count(), "document")
                + (shard.count() == 0
                    ? ""
                    : ", rank "
                        + ExplanationText.rank(shard.rank())
                        + " of "
                        + ExplanationText.termCount(shard)
                        + ", "
                        + ExplanationText.fate(terms.get(row), shard));
        tiles.add(
            new Chart.Tile(
                row, column, shard.count(), shard.lost() > 0 ? Tone.BAD : Tone.PLAIN, detail));
      }
    }
    return new Chart.Heatmap(
        "Documents on "
            + (shards.size() > MOST_COLUMNS
                ? "the first " + MOST_COLUMNS + " shards"
                : "each shard")
            + ": blue were sent, red were cut",
        "Shard",
        terms.stream().map(term -> Words.key(term.key())).toList(),
        columns,
        tiles);
  }

  private static Sheet sheet(List<TermExplanation> terms) {
    List<ObjectNode> rows = new ArrayList<>();
    for (TermExplanation term : terms) {
      ObjectNode json = AdviceJson.of(term);
      JsonNode shards = json.path("shards");
      json.retain("aggregation", "key");
      shards.forEach(shard -> rows.add(json.deepCopy().setAll((ObjectNode) shard)));
    }
    return new Sheet("shards", rows);
  }
}
