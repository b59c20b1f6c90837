package dev.shardlab.dashboard.kibana;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.dashboard.Dsl;
import dev.shardlab.dashboard.ExportValue;
import dev.shardlab.json.Json;
import java.util.List;

/** The filters that the saved choices in a dashboard's controls stand for. */
final class DashboardControls {
  private DashboardControls() {}

  /** In the form of a search source. */
  static ExportValue filters(ExportValue dashboard) {
    ArrayNode filters = Json.array();
    for (ExportValue control : dashboard.at("controlGroupInput", "panelsJSON").list()) {
      ExportValue input = control.at("explicitInput");
      String field = input.at("fieldName").text();
      List<ExportValue> chosen = input.at("selectedOptions").list();
      List<ExportValue> ends = input.at("value").list();
      ObjectNode query = null;
      if (input.at("existsSelected").flag(false)) {
        query = Dsl.exists(field);
      } else if (!chosen.isEmpty()) {
        query = Dsl.any(chosen.stream().map(option -> Dsl.phrase(field, option.json())).toList());
      } else if (ends.size() == 2 && ends.stream().anyMatch(ExportValue::exists)) {
        query =
            Dsl.range(
                field,
                Json.object()
                    .put("gte", ends.get(0).text())
                    .put("lte", ends.get(1).text())
                    .removeIf(end -> end.asText().isEmpty()));
      }
      if (query != null) {
        filters
            .addObject()
            .<ObjectNode>set("query", query)
            .putObject("meta")
            .put("negate", input.at("exclude").flag(false));
      }
    }
    return ExportValue.detached(Dsl.of("filter", filters), dashboard.place());
  }
}
