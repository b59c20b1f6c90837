package dev.shardlab.dashboard;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.LongNode;
import com.fasterxml.jackson.databind.node.TextNode;

/**
 * A new value for one place of an export.
 *
 * @param strength settles which edit of one place wins, where dashboards share a visualization
 */
public record ExportEdit(ExportValue target, JsonNode value, long strength) {
  public static ExportEdit number(ExportValue target, long value) {
    return new ExportEdit(target, LongNode.valueOf(value), value);
  }

  /** Grafana and TSVB save their numbers as strings. */
  public static ExportEdit numeral(ExportValue target, long value) {
    return new ExportEdit(target, TextNode.valueOf(Long.toString(value)), value);
  }
}
