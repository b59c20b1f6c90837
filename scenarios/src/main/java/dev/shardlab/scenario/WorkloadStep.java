package dev.shardlab.scenario;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.cluster.ClusterOptions;
import dev.shardlab.engine.Engine;
import dev.shardlab.input.RequestReads;
import dev.shardlab.input.Snippet;
import dev.shardlab.lab.Lab;
import dev.shardlab.workload.Workload;
import dev.shardlab.workload.WorkloadReport;
import dev.shardlab.workload.WorkloadRunner;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * {@code workload}: runs clients and faults under virtual time, once or for each point of a sweep.
 */
record WorkloadStep(Snippet source, List<Point> points) implements ScenarioStep {
  private static final int MOST_POINTS = 100;

  /**
   * @param setup fills a cluster of the point's own; null to run in the scenario's
   */
  record Point(
      ObjectNode variables,
      ClusterOptions cluster,
      @Nullable List<ScenarioStep> setup,
      Workload workload) {}

  static ScenarioStep parse(Snippet written, StepContext context) {
    if (!written.node().isObject()) {
      throw written.error("[workload] takes options, such as [for] and [clients]");
    }
    return new WorkloadStep(
        written,
        Sweep.combinations(written, context.variables(), MOST_POINTS).stream()
            .map(values -> point(written, values, context.with(values)))
            .toList());
  }

  @Override
  public Optional<Instant> firstDate() {
    return needsSimulation() ? points.get(0).workload().firstDate() : Optional.empty();
  }

  @Override
  public boolean needsSimulation() {
    return points.get(0).setup() == null;
  }

  @Override
  public RequestReads reads(Engine engine) {
    return RequestReads.EVERYTHING;
  }

  @Override
  public void run(Run run) {
    run.report(
        new Outcome.Simulated(
            source.node().has("sweep"),
            points.stream().map(point -> run(point, run.lab())).toList()));
  }

  private WorkloadReport run(Point point, Lab shared) {
    if (point.setup() == null) {
      return drive(point, shared);
    }
    try (Lab own = new Lab(point.cluster(), shared.progress())) {
      // This step is listed so that the loads keep every field.
      List<ScenarioStep> steps = Stream.concat(point.setup().stream(), Stream.of(this)).toList();
      Run setup =
          new Run(
              own,
              List.of(new Scenario(source.file(), null, point.cluster(), steps)),
              WorkloadStep::requireSuccess);
      point.setup().forEach(step -> step.run(setup));
      return drive(point, own);
    }
  }

  private WorkloadReport drive(Point point, Lab lab) {
    return source.blame(
        () ->
            WorkloadRunner.run(lab.cluster(), point.workload(), point.variables(), lab.progress()));
  }

  /** A setup prints nothing, so what goes wrong in it must stop the run. */
  private static void requireSuccess(Outcome outcome) {
    if (outcome instanceof Outcome.Answered answered && answered.refused()) {
      throw answered
          .request()
          .place()
          .error(
              "the engine refused this request of the setup: "
                  + answered
                      .body()
                      .findPath("reason")
                      .asText(answered.body().path("error").asText()));
    }
    if (outcome instanceof Outcome.Checked checked) {
      for (Outcome.Checked.Check check : checked.checks()) {
        if (!check.passed()) {
          throw check
              .place()
              .error(
                  "in the setup, "
                      + check.path()
                      + " should be "
                      + check.expected()
                      + " but is "
                      + check.found());
        }
      }
    }
  }

  private static Point point(Snippet written, ObjectNode values, StepContext outer) {
    Snippet setup = written.child("setup");
    Snippet section = written.child("cluster");
    if (setup.node().isMissingNode()) {
      if (!section.node().isMissingNode()) {
        throw section.error("a workload with a [cluster] of its own needs a [setup] to fill it");
      }
      return new Point(values, outer.cluster(), null, WorkloadReader.read(written, outer));
    }
    if (!setup.node().isArray()
        || setup.node().valueStream().anyMatch(step -> step.path("workload").has("setup"))) {
      throw setup.error("[setup] takes a list of steps, none with a setup of its own");
    }
    ClusterOptions cluster =
        ClusterSection.simulated(
            ClusterSection.read(outer.variables().apply(section), outer.cluster()));
    StepContext context =
        new StepContext(
            outer.variables(),
            outer.directory(),
            cluster,
            outer.startIsGiven() || ClusterSection.givesStart(outer.variables().apply(section)));
    Workload workload = WorkloadReader.read(written, context);
    return new Point(
        values,
        ClusterSection.startingAt(workload.firstDate(), cluster),
        ScenarioReader.steps(setup, context),
        workload);
  }
}
