package dev.shardlab.report;

import dev.shardlab.scenario.Outcome;
import dev.shardlab.scenario.Scenario;

/** Where the outcomes of a command go. */
public interface Report {
  void begin(Scenario scenario);

  void add(Outcome outcome);

  /** Ends a run of scenarios. */
  void end(boolean passed);

  /** The whole report of one measurement, advice or explanation on freshly loaded data. */
  void single(Findings findings);
}
