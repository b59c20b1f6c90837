package dev.shardlab.scenario;

import com.fasterxml.jackson.databind.node.TextNode;
import dev.shardlab.console.ConsoleRequest;
import dev.shardlab.console.ConsoleScript;
import dev.shardlab.engine.Engine;
import dev.shardlab.input.Place;
import dev.shardlab.input.RequestReads;
import dev.shardlab.input.Snippet;
import dev.shardlab.rest.RestResponse;
import java.util.List;

/** {@code console}: sends requests to the REST API. As in Kibana, a refusal does not stop it. */
record ConsoleStep(List<ConsoleRequest> requests) implements ScenarioStep {
  static ScenarioStep parse(Snippet written, StepContext context) {
    if (!written.node().isTextual()) {
      throw written.error(
          "[console] takes a script: write \"console: |\" and indent the requests below it");
    }

    return new ConsoleStep(
        ConsoleScript.parse(
            context.variables().fillKnown(written.node().asText()),
            start(written),
            context.directory()));
  }

  /** A block of text starts on the line after its key. */
  static Place start(Snippet script) {
    return new Place(
        script.file(), script.place().line() + (script.node().asText().contains("\n") ? 1 : 0));
  }

  @Override
  public RequestReads reads(Engine engine) {
    return RequestReads.EVERYTHING;
  }

  @Override
  public void run(Run run) {
    for (ConsoleRequest request : requests) {
      RestResponse response = run.lab().send(request.method(), request.target(), request.body());
      boolean isJson = response.contentType().contains("json") && response.body().length > 0;
      run.report(
          new Outcome.Answered(
              request,
              response.status(),
              isJson ? response.json() : TextNode.valueOf(response.text())));
    }
  }
}
