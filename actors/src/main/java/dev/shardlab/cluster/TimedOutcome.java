package dev.shardlab.cluster;

import dev.shardlab.operation.Attempt;
import java.time.Duration;

/**
 * The outcome of a request in a simulation. Both times are modelled.
 *
 * @param at when it was sent, from the start of the simulation
 */
public record TimedOutcome<R>(Duration at, Duration latency, Attempt<R> outcome) {}
