package dev.shardlab.audit;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.dashboard.Panel;
import dev.shardlab.dashboard.Recurrence;
import dev.shardlab.json.Json;
import dev.shardlab.lab.MeasurementJson;
import dev.shardlab.truth.Verdict;
import java.util.Objects;
import java.util.stream.Stream;

/** An audit as JSON. */
public final class AuditJson {
  private AuditJson() {}

  public static ObjectNode of(Audit audit) {
    ObjectNode json =
        Json.object().put("date", audit.date().toString()).put("engine", audit.engine().toString());
    ObjectNode summary = json.putObject("summary").put("panels", audit.results().size());
    Stream.of(Verdict.Kind.values())
        .forEach(kind -> summary.put(kind.toString(), audit.count(kind)));
    summary.put("skipped", audit.skipped().size());
    audit.notes().forEach(json.putArray("notes")::add);
    json.putArray("panels").addAll(audit.results().stream().map(AuditJson::of).toList());
    json.putArray("skipped").addAll(audit.skipped().stream().map(AuditJson::heading).toList());
    json.putArray("cache_misses")
        .addAll(
            audit.uncached().stream()
                .map(each -> heading(each.panel()).<ObjectNode>setAll(each.miss().toJson()))
                .toList());
    return json;
  }

  private static ObjectNode heading(Panel panel) {
    ObjectNode json =
        Json.object()
            .put("title", panel.title())
            .put("dashboard", panel.dashboard())
            .put("kind", panel.kind())
            .put("place", panel.place().toString());
    if (panel.recurrence() instanceof Recurrence.Recorded log) {
      json.put("count", log.searches()).put("entries", log.entries());
    }
    return json;
  }

  private static ObjectNode of(PanelResult result) {
    Diagnosis diagnosis = result.diagnosis();
    ObjectNode json =
        heading(result.panel())
            .put(
                "cause", diagnosis.causes().isEmpty() ? null : String.join(" ", diagnosis.causes()))
            .put("fix", diagnosis.fixes().isEmpty() ? null : String.join(" ", diagnosis.fixTexts()))
            .put("verdict_if_fixed", Objects.toString(diagnosis.fixed(), null));
    result.notes().forEach(json.putArray("notes")::add);
    json.setAll(MeasurementJson.of(result.measurement()));
    json.withObjectProperty("aggregations");
    if (!result.alerts().isEmpty()) {
      json.putArray("alerts").addAll(result.alerts().stream().map(Alert::toJson).toList());
    }
    BeforeAndAfter whatIf = result.whatIf();
    if (whatIf != null) {
      json.set("what_if", whatIf.toJson());
    }
    ArrayNode requests = json.putArray("requests");
    result
        .searches()
        .forEach(
            search ->
                requests
                    .addObject()
                    .put("index", search.index().isEmpty() ? null : search.index())
                    .set("body", search.body()));
    return json;
  }
}
