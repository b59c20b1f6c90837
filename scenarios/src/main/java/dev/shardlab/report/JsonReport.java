package dev.shardlab.report;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.json.Json;
import dev.shardlab.scenario.Outcome;
import dev.shardlab.scenario.Scenario;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.List;

/** One JSON document, printed when the command has finished. */
public final class JsonReport implements Report {
  private final PrintWriter out;
  private final ArrayNode files = Json.array();
  private ArrayNode steps = Json.array();

  public JsonReport(PrintWriter out) {
    this.out = out;
  }

  @Override
  public void begin(Scenario scenario) {
    steps =
        files
            .addObject()
            .put("file", scenario.file())
            .put("title", scenario.title())
            .putArray("steps");
  }

  @Override
  public void add(Outcome outcome) {
    steps.add(outcome.facts());
  }

  @Override
  public void end(boolean passed) {
    out.println(pretty(Json.object().put("passed", passed).set("files", files)));
  }

  @Override
  public void single(Findings findings) {
    ObjectNode json = Json.object();
    json.set(
        "data",
        new Outcome.Loaded(findings.load())
            .facts()
            .without(
                List.of(
                    "step",
                    "index",
                    "shards",
                    findings.load().indices().size() > 1 ? "" : "indices")));
    findings.outcomes().forEach(outcome -> json.setAll(outcome.facts()));
    out.println(pretty(json.without(List.of("step", "index"))));
  }

  public static String pretty(JsonNode json) {
    Separators separators =
        Separators.createDefaultInstance()
            .withObjectFieldValueSpacing(Separators.Spacing.AFTER)
            .withArrayEmptySeparator("")
            .withObjectEmptySeparator("");
    StringWriter text = new StringWriter();
    try (JsonGenerator writer = Json.FACTORY.createGenerator(text)) {
      Json.write(
          json,
          writer.setPrettyPrinter(
              new DefaultPrettyPrinter(separators)
                  .withArrayIndenter(DefaultIndenter.SYSTEM_LINEFEED_INSTANCE)));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.toString();
  }
}
