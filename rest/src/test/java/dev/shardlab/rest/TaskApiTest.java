package dev.shardlab.rest;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.cluster.ClusterOptions;
import dev.shardlab.simulation.SimulationOptions;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class TaskApiTest extends RestFixture {
  /** It waits for minutes after its first document. */
  private static final String SLOW =
      "POST /books/_update_by_query?wait_for_completion=false&scroll_size=1&conflicts=proceed&requests_per_second=0.001";

  @Test
  void reindexInTheBackground_keepsItsResponse() {
    load("books", 2, 5);
    String id =
        start(
            "POST /_reindex?wait_for_completion=false&refresh {'source': {'index': 'books', 'size': 2}, 'dest': {'index': 'copy'}}");

    JsonNode task = await(id);

    assertThat(task.at("/task/action").asText()).isEqualTo("indices:data/write/reindex");
    assertThat(task.at("/task/description").asText()).isEqualTo("reindex from [books] to [copy]");
    assertThat(task.at("/response/created").asInt()).isEqualTo(5);
    assertThat(task.at("/task/status/batches").asInt()).isEqualTo(3);
    assertThat(count("copy")).isEqualTo(5);
    assertAnswer("GET /_tasks?actions=indices:*", "{'nodes': {}}");
  }

  @Test
  void failure_isKeptAsTheTasksError() {
    String id = start("POST /none/_update_by_query?wait_for_completion=false");

    assertThat(await(id).at("/error/type").asText()).isEqualTo("index_not_found_exception");
    assertRefused("GET /_tasks/node-0:99", 404, "resource_not_found");
    assertRefused("GET /_tasks/nope", 400, "illegal_argument");
  }

  @Test
  void throttledTask_isListed_andEndsWhenRethrottledOrCancelled() {
    load("books", 1, 5);
    String cancelled = start(SLOW);
    assertThat(ok("GET /_tasks?actions=*byquery&group_by=parents").path("tasks").has(cancelled))
        .isTrue();
    assertAnswer("GET /_tasks?actions=*reindex&group_by=none", "{'tasks': []}");
    assertRefused("GET /_tasks/" + cancelled + "?wait_for_completion&timeout=1ms", 500, "timeout");

    ok("POST /_tasks/" + cancelled + "/_cancel");
    assertThat(await(cancelled).at("/response/canceled").asText()).isEqualTo("by user request");
    assertThat(await(cancelled).at("/response/updated").asInt()).isLessThan(2);

    String hurried = start(SLOW);
    ok("POST /_update_by_query/" + hurried + "/_rethrottle?requests_per_second=-1");
    assertThat(await(hurried).at("/response/batches").asInt()).isEqualTo(5);
  }

  @Test
  void inASimulation_pollingMovesTimeOn_andThrottlingTakesVirtualTime() {
    restart(ClusterOptions.defaults().simulated(SimulationOptions.defaults()));
    load("books", 1, 4);
    String id =
        start(
            "POST /books/_delete_by_query?wait_for_completion=false&scroll_size=2&requests_per_second=1&q=*:*");

    JsonNode task =
        Stream.generate(() -> ok("GET /_tasks/" + id))
            .limit(10)
            .filter(json -> json.path("completed").asBoolean())
            .findFirst()
            .orElseThrow();

    assertThat(task.at("/response/deleted").asInt()).isEqualTo(4);
    assertThat(task.at("/response/throttled_millis").asInt()).isEqualTo(2000);
  }

  @Test
  @Tag("limits")
  void tasksAndTheirResults_areBounded() {
    load("books", 1, 3);
    ok("PUT /_shardlab/checkpoint/start");
    String first = start(SLOW);
    IntStream.range(1, Tasks.MAX_IN_BACKGROUND).forEach(n -> start(SLOW));
    assertRefused(SLOW, 429, "rejected_execution");

    ok("POST /_shardlab/checkpoint/start/_restore");
    assertAnswer("GET /_tasks?actions=indices:*", "{'nodes': {}}");

    for (int left = Tasks.MAX_RESULTS; left > 0; left--) {
      start("POST /none/_update_by_query?wait_for_completion=false");
      if (left % 16 == 0) {
        ok("GET /_tasks?wait_for_completion&timeout=5m");
      }
    }
    assertRefused("GET /_tasks/" + first, 404, "resource_not_found");
  }

  private String start(String request) {
    return ok(request).path("task").asText();
  }

  private JsonNode await(String id) {
    return ok("GET /_tasks/" + id + "?wait_for_completion&timeout=1m");
  }
}
