package dev.shardlab.report;

import dev.shardlab.engine.Engine;
import dev.shardlab.lab.Load;
import dev.shardlab.scenario.Outcome;
import java.util.List;
import java.util.function.Supplier;

/**
 * What one command found in freshly loaded data.
 *
 * @param background works out more outcomes, for a report that has room for them
 */
public record Findings(
    Load load, Engine engine, List<Outcome> outcomes, Supplier<List<Outcome>> background) {}
