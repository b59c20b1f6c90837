package dev.shardlab.dashboard;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.dashboard.formula.Formula;
import dev.shardlab.input.Place;
import dev.shardlab.input.Snippet;
import dev.shardlab.question.Outline;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One search as its tool sends it, and what the tool knows about it.
 *
 * @param index empty if the source does not say, as Grafana's exports do not
 * @param body do not modify
 * @param time null unless the tool adds a time range
 * @param aggregations by id. One that is absent is {@link PanelAggregation#PLAIN}.
 * @param formulas what the tool computes from each row of the answer, by label
 * @param countsHits whether the panel shows how many documents match
 * @param fields the mapping that the tool's data view implies, by path
 * @param written where each part of it stands in its file; null if it was derived
 */
public record PanelSearch(
    String index,
    ObjectNode body,
    @Nullable TimeFilter time,
    Map<String, PanelAggregation> aggregations,
    Map<String, Formula> formulas,
    boolean countsHits,
    Map<String, ObjectNode> fields,
    @Nullable Snippet written) {

  /** The time range, and the field that it applies to. */
  public record TimeFilter(String field, TimeRange range) {}

  /** A request that came without a tool. */
  public static PanelSearch of(String index, ObjectNode body) {
    return new PanelSearch(index, body, null, Map.of(), Map.of(), false, Map.of(), null);
  }

  public PanelSearch withBody(ObjectNode other) {
    return new PanelSearch(index, other, time, aggregations, formulas, countsHits, fields, written);
  }

  public PanelSearch on(String otherIndex) {
    return new PanelSearch(
        otherIndex, body, time, aggregations, formulas, countsHits, fields, written);
  }

  public PanelSearch writtenAt(Snippet source) {
    return new PanelSearch(index, body, time, aggregations, formulas, countsHits, fields, source);
  }

  /** The body, with the lines that an error in it can name. */
  public Snippet source(Place panel) {
    return written == null ? Snippet.of(body, panel) : written.with(body);
  }

  public PanelAggregation aggregation(String id) {
    return aggregations.getOrDefault(id, PanelAggregation.PLAIN);
  }

  public boolean aggregates() {
    return countsHits || !Outline.aggregationsOf(body).isEmpty();
  }

  public boolean hasOtherBucket() {
    return aggregations.values().stream().anyMatch(PanelAggregation::hasOtherBucket);
  }
}
