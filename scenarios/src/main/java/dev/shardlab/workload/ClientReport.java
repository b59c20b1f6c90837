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
 * The results of one client's requests.
 *
 * @param timeline the counts for each window, of the requests that were sent in it
 * @param errors by type
 */
public record ClientReport(
    String name,
    RequestCounts total,
    List<RequestCounts> timeline,
    List<Errors> errors,
    PartialAnswerErrors partialErrors) {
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
    json.set("partial_answers", partialErrors.toJson());
    ArrayNode windows = json.putArray("timeline");
    for (RequestCounts counts : timeline) {
      long from = window.toMillis() * windows.size();
      windows.addObject().put("from_ms", from).setAll(counts.toJson());
    }
    return json;
  }

  static final class Recorder {
    private final String name;
    private final Duration window;
    private final RequestCounts.Counter total = new RequestCounts.Counter();
    private final List<RequestCounts.Counter> timeline;
    private final Map<String, Errors> errors = new TreeMap<>();
    private final List<Differences> verdicts = new ArrayList<>();

    Recorder(String name, Workload workload) {
      this.name = name;
      this.window = workload.window();
      this.timeline =
          Stream.generate(RequestCounts.Counter::new)
              .limit(workload.length().minusNanos(1).dividedBy(window) + 1)
              .toList();
    }

    void add(
        Duration sent, Duration latency, RequestOutcome response, List<Differences> ofPartials) {
      total.add(response, latency);
      timeline.get((int) sent.dividedBy(window)).add(response, latency);
      verdicts.addAll(ofPartials);
      Set<String> counted = new HashSet<>();
      for (RequestOutcome.Problem problem : response.failures()) {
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
          total.counts(),
          timeline.stream().map(RequestCounts.Counter::counts).toList(),
          List.copyOf(errors.values()),
          PartialAnswerErrors.of(verdicts));
    }
  }
}
