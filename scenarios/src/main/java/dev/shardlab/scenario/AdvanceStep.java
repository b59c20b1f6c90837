package dev.shardlab.scenario;

import dev.shardlab.cluster.Simulation;
import dev.shardlab.input.Snippet;
import dev.shardlab.time.Durations;
import java.time.Duration;

/** {@code advance}: lets modelled time pass, with whatever is due in it. */
record AdvanceStep(Duration time) implements ScenarioStep {
  static ScenarioStep parse(Snippet written, StepContext context) {
    Snippet step = context.variables().apply(written);
    return new AdvanceStep(step.blame(() -> ClusterSection.time(step.node().asText(), "advance")));
  }

  @Override
  public boolean needsSimulation() {
    return true;
  }

  @Override
  public void run(Run run) {
    Simulation simulation = run.lab().cluster().simulation();
    simulation.advance(time);
    run.report(
        new Outcome.Happened(
            "advance",
            "the clock has moved on by " + Durations.print(time),
            simulation.clock().instant()));
  }
}
