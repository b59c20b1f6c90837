package dev.shardlab.scenario;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.advice.Advice;
import dev.shardlab.advice.AdviceJson;
import dev.shardlab.advice.TermExplanation;
import dev.shardlab.audit.Alert;
import dev.shardlab.audit.Audit;
import dev.shardlab.audit.AuditJson;
import dev.shardlab.audit.BeforeAndAfter;
import dev.shardlab.console.ConsoleRequest;
import dev.shardlab.input.Place;
import dev.shardlab.input.remote.ClusterCost;
import dev.shardlab.json.JavaValues;
import dev.shardlab.json.Json;
import dev.shardlab.lab.Load;
import dev.shardlab.lab.Measurement;
import dev.shardlab.lab.MeasurementJson;
import dev.shardlab.lab.Prediction;
import dev.shardlab.workload.WorkloadReport;
import java.time.Instant;
import java.util.List;

/** Something that a step did or found. */
public sealed interface Outcome {
  /** The outcome as JSON, with its kind under {@code step}. */
  ObjectNode facts();

  record Loaded(Load load) implements Outcome {
    @Override
    public ObjectNode facts() {
      ObjectNode json = describe("load", load);
      load.inferredTypes().forEach(json.putObject("inferred_types")::put);
      load.notes().forEach(json.putArray("notes")::add);
      return json;
    }
  }

  record Reindexed(Load load) implements Outcome {
    @Override
    public ObjectNode facts() {
      return describe("reindex", load);
    }
  }

  record Measured(String index, Measurement measurement) implements Outcome {
    @Override
    public ObjectNode facts() {
      return step("measure").put("index", index).setAll(MeasurementJson.of(measurement));
    }
  }

  /** A measurement of a real index's copy, checked against that cluster. */
  record Predicted(Prediction prediction) implements Outcome {
    @Override
    public ObjectNode facts() {
      return step("predict").set("prediction", prediction.toJson());
    }
  }

  record Audited(Audit audit) implements Outcome {
    @Override
    public ObjectNode facts() {
      return step("audit").setAll(AuditJson.of(audit));
    }
  }

  record Compared(BeforeAndAfter comparison) implements Outcome {
    @Override
    public ObjectNode facts() {
      return step("what_if").set("what_if", comparison.toJson());
    }
  }

  record Alerted(List<Alert> alerts) implements Outcome {
    @Override
    public ObjectNode facts() {
      return step("alerts")
          .set("alerts", Json.array().addAll(alerts.stream().map(Alert::toJson).toList()));
    }
  }

  /** Follows a verdict or advice that was found on a file. */
  record OnlyForTheseDocuments() implements Outcome {
    public static final String SENTENCE =
        "This holds for these documents: a sample can mislead either way about its index.";

    @Override
    public ObjectNode facts() {
      return step("scope").put("scope", SENTENCE);
    }
  }

  /** What a command asked of a real cluster. */
  record Searched(ClusterCost cost) implements Outcome {
    @Override
    public ObjectNode facts() {
      return step("search").set("cost", cost.toJson());
    }
  }

  record Advised(String index, Advice advice) implements Outcome {
    @Override
    public ObjectNode facts() {
      return step("advise").put("index", index).setAll(AdviceJson.of(advice));
    }
  }

  /** One explanation for each term. They all speak of one list in one layout. */
  record Explained(String index, List<TermExplanation> explanations) implements Outcome {
    @Override
    public ObjectNode facts() {
      ObjectNode json = step("explain").put("index", index);
      json.putArray("terms").addAll(explanations.stream().map(AdviceJson::of).toList());
      return json;
    }
  }

  /** One measurement for each combination of the swept variables. */
  record Swept(String index, List<Point> points) implements Outcome {
    public record Point(ObjectNode variables, Measurement measurement) {}

    @Override
    public ObjectNode facts() {
      ObjectNode json = step("sweep").put("index", index);
      ArrayNode runs = json.putArray("runs");
      for (Point point : points) {
        ObjectNode run = runs.addObject();
        run.set("variables", point.variables());
        run.setAll(MeasurementJson.of(point.measurement()));
      }
      return json;
    }
  }

  /**
   * @param body a string where the response is not JSON, as with {@code _cat}
   */
  record Answered(ConsoleRequest request, int status, JsonNode body) implements Outcome {
    public boolean refused() {
      return body.has("error") || body.path("errors").asBoolean();
    }

    @Override
    public ObjectNode facts() {
      return step("console")
          .put("line", request.place().line())
          .put("method", request.method())
          .put("path", request.target())
          .put("http_status", status)
          .set("body", body);
    }
  }

  /** A workload's one run, or one for each point of its sweep. */
  record Simulated(boolean isSweep, List<WorkloadReport> runs) implements Outcome {
    @Override
    public ObjectNode facts() {
      ObjectNode json = step("workload");
      if (!isSweep) {
        return json.setAll(runs.get(0).toJson());
      }
      json.putArray("runs").addAll(runs.stream().map(WorkloadReport::toJson).toList());
      return json;
    }
  }

  /** A fault, or a move of the clock, between other steps. */
  record Happened(String kind, String description, Instant modelledTime) implements Outcome {
    @Override
    public ObjectNode facts() {
      return step(kind)
          .put("description", description)
          .put("modelled_time", modelledTime.toString());
    }
  }

  record Checked(List<Check> checks) implements Outcome {
    /**
     * @param expected the condition in words, such as "at least 3"
     */
    public record Check(Place place, String path, String expected, String found, boolean passed) {}

    public boolean passed() {
      return checks.stream().allMatch(Check::passed);
    }

    @Override
    public ObjectNode facts() {
      ObjectNode json = step("expect").put("passed", passed());
      ArrayNode list = json.putArray("checks");
      checks.forEach(
          check ->
              list.addObject()
                  .put("line", check.place().line())
                  .put("path", check.path())
                  .put("expected", check.expected())
                  .put("found", check.found())
                  .put("passed", check.passed()));
      return json;
    }
  }

  private static ObjectNode step(String kind) {
    return Json.object().put("step", kind);
  }

  private static ObjectNode describe(String kind, Load load) {
    return step(kind)
        .put("source", load.source())
        .put("index", load.index())
        .put("documents", load.documents())
        .put("shards", load.shards())
        .set("indices", JavaValues.toJson(load.indices()));
  }
}
