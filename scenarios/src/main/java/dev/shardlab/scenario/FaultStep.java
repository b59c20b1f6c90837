package dev.shardlab.scenario;

import dev.shardlab.cluster.Simulation;
import dev.shardlab.input.Snippet;
import dev.shardlab.workload.Fault;

/** {@code fault}: breaks or mends something in a simulated cluster, at once. */
record FaultStep(Fault fault) implements ScenarioStep {
  static ScenarioStep parse(Snippet written, StepContext context) {
    return new FaultStep(
        context
            .variables()
            .apply(written)
            .read("fault", options -> Fault.parse(options, context.cluster().nodes())));
  }

  @Override
  public boolean needsSimulation() {
    return true;
  }

  @Override
  public void run(Run run) {
    Simulation simulation = run.lab().cluster().simulation();
    fault.action().accept(simulation);
    run.report(new Outcome.Happened("fault", fault.description(), simulation.clock().instant()));
  }
}
