package dev.shardlab.workload;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.truth.Differences;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * What came of one client's requests.
 *
 * @param timeline a tally for each window, of the requests that were sent in it
 * @param errors by type
 */
public record ClientReport(
    String name, Tally total, List<Tally> timeline, List<Errors> errors, Damage damage) {
  /**
   * @param requests how many had at least one failure of this type
   */
  public record Errors(String type, long requests, String firstReason) {}

  ObjectNode toJson(Duration window) {
    ObjectNode json = total.toJson();
    ObjectNode byType = json.putObject("errors");
    errors.forEach(
        kind ->
            byType
                .putObject(kind.type())
                .put("requests", kind.requests())
                .put("first_reason", kind.firstReason()));
    json.set("partial_answers", damage.toJson());
    ArrayNode windows = json.putArray("timeline");
    for (Tally tally : timeline) {
      long from = window.toMillis() * windows.size();
      windows.addObject().put("from_ms", from).setAll(tally.toJson());
    }
    return json;
  }

  static final class Recorder {
    private final String name;
    private final Duration window;
    private final Tally.Counter total = new Tally.Counter();
    private final List<Tally.Counter> timeline;
    private final Map<String, Errors> errors = new TreeMap<>();
    private final List<Differences> verdicts = new ArrayList<>();

    Recorder(String name, Workload workload) {
      this.name = name;
      this.window = workload.window();
      this.timeline =
          Stream.generate(Tally.Counter::new)
              .limit(workload.length().minusNanos(1).dividedBy(window) + 1)
              .toList();
    }

    void add(Duration sent, Duration latency, Response response, List<Differences> ofPartials) {
      total.add(response, latency);
      timeline.get((int) sent.dividedBy(window)).add(response, latency);
      verdicts.addAll(ofPartials);
      Set<String> counted = new HashSet<>();
      for (Response.Problem problem : response.failures()) {
        if (counted.add(problem.type())) {
          errors.merge(
              problem.type(),
              new Errors(problem.type(), 1, problem.reason()),
              (first, next) -> new Errors(first.type(), first.requests() + 1, first.firstReason()));
        }
      }
    }

    ClientReport report() {
      return new ClientReport(
          name,
          total.tally(),
          timeline.stream().map(Tally.Counter::tally).toList(),
          List.copyOf(errors.values()),
          Damage.of(verdicts));
    }
  }
}
