/**
 * Checks of simulated mode: seeded faults, its speed, and the fit of its cost model to a real
 * engine.
 */
@NullMarked
package dev.shardlab.bench.simulation;

import org.jspecify.annotations.NullMarked;
