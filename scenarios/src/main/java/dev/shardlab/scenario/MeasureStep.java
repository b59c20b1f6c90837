package dev.shardlab.scenario;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.accuracy.Measurement;
import dev.shardlab.input.Snippet;
import dev.shardlab.json.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** {@code measure}: sets a search's answer beside the truth, once or for each point of a sweep. */
record MeasureStep(Snippet source, List<Point> points, boolean isSweep) implements Step {
  private static final int MOST_POINTS = 10_000;

  record Point(ObjectNode variables, Inquiry inquiry) {}

  static Step parse(Snippet written, Context context) {
    boolean isSweep = written.node().has("sweep");
    List<ObjectNode> combinations =
        isSweep ? combinations(written, context.variables()) : List.of(Json.object());
    return new MeasureStep(
        written,
        combinations.stream().map(values -> point(written, values, context)).toList(),
        isSweep);
  }

  @Override
  public List<Inquiry> inquiries() {
    return points.stream().map(Point::inquiry).toList();
  }

  @Override
  public void run(Run run) {
    List<Outcome.Swept.Point> results = new ArrayList<>();
    for (Point point : points) {
      results.add(new Outcome.Swept.Point(point.variables(), measure(point.inquiry(), run)));
      run.lab().progress().update("Sweeping", results.size(), points.size());
    }
    String index =
        inquiries().stream().map(Inquiry::name).distinct().collect(Collectors.joining(", "));
    run.report(
        isSweep
            ? new Outcome.Swept(index, results)
            : new Outcome.Measured(index, results.get(0).measurement()));
  }

  private Measurement measure(Inquiry inquiry, Run run) {
    run.prepare(inquiry);
    return source.blame(
        () ->
            run.lab()
                .measure(inquiry.index(), inquiry.question(), inquiry.plan(), run.pathsSeen()));
  }

  private static Point point(Snippet written, ObjectNode values, Context outer) {
    Context context = new Context(outer.variables().with(values), outer.directory(), outer.seed());
    return context
        .variables()
        .apply(written)
        .read(
            "measure",
            options -> {
              options.node("sweep");
              return new Point(values, Inquiry.read(written, options, context));
            });
  }

  /** Every combination of the swept values, with the last variable changing fastest. */
  private static List<ObjectNode> combinations(Snippet written, Variables variables) {
    Snippet sweep = variables.apply(written.child("sweep"));
    if (!sweep.node().isObject() || sweep.node().isEmpty()) {
      throw sweep.error(
          "[sweep] takes variables with their values, such as {shard_size: [25, 50]}");
    }
    List<ObjectNode> combinations = List.of(Json.object());
    for (Map.Entry<String, JsonNode> swept : sweep.node().properties()) {
      String name = swept.getKey();
      List<JsonNode> values =
          swept.getValue().isArray()
              ? swept.getValue().valueStream().toList()
              : List.of(swept.getValue());
      if (values.isEmpty() || (long) values.size() * combinations.size() > MOST_POINTS) {
        throw sweep.child(name).error("a sweep takes from 1 to " + MOST_POINTS + " combinations");
      }
      boolean used =
          written.node().path("search").isTextual()
              || Pattern.compile("\\$\\{?" + Pattern.quote(name) + "\\b")
                  .matcher(written.node().toString())
                  .find();
      if (!used) {
        throw sweep.child(name).error("[" + name + "] is swept, but this step never uses $" + name);
      }
      combinations =
          combinations.stream()
              .flatMap(
                  earlier ->
                      values.stream().map(value -> earlier.deepCopy().<ObjectNode>set(name, value)))
              .toList();
    }
    return combinations;
  }
}
