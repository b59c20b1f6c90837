package dev.shardlab.scenario;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.input.Snippet;
import dev.shardlab.lab.Measurement;
import dev.shardlab.truth.Verdict;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** {@code measure}: sets a search's answer beside the truth, once or for each point of a sweep. */
record MeasureStep(Snippet source, List<Point> points, boolean isSweep) implements ScenarioStep {
  private static final int MOST_POINTS = 10_000;

  record Point(ObjectNode variables, StepSearch search, double tolerance) {}

  static ScenarioStep parse(Snippet written, StepContext context) {

    List<ObjectNode> combinations = Sweep.combinations(written, context.variables(), MOST_POINTS);
    return new MeasureStep(
        written,
        combinations.stream().map(values -> point(written, values, context)).toList(),
        written.node().has("sweep"));
  }

  @Override
  public List<StepSearch> searches() {
    return points.stream().map(Point::search).toList();
  }

  @Override
  public void run(Run run) {
    List<Outcome.Swept.Point> results = new ArrayList<>();
    for (Point point : points) {
      results.add(
          new Outcome.Swept.Point(
              point.variables(), measure(point.search(), point.tolerance(), run)));
      run.lab().progress().update("Sweeping", results.size(), points.size());
    }
    String index =
        searches().stream().map(StepSearch::name).distinct().collect(Collectors.joining(", "));
    run.report(
        isSweep
            ? new Outcome.Swept(index, results)
            : new Outcome.Measured(index, results.get(0).measurement()));
  }

  private Measurement measure(StepSearch search, double tolerance, Run run) {
    run.prepare(search);
    return source.blame(
        () -> run.lab().measure(search.index(), search.question(), search.whatIf(), tolerance));
  }

  private static Point point(Snippet written, ObjectNode values, StepContext outer) {
    StepContext context = outer.with(values);
    return context
        .variables()
        .apply(written)
        .read(
            "measure",
            options -> {
              options.node("sweep");
              return new Point(
                  values,
                  StepSearch.read(written, options, context),
                  Verdict.requireTolerance(options.number("tolerance", Verdict.DEFAULT_TOLERANCE)));
            });
  }
}
