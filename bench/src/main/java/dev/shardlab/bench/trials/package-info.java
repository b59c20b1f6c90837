/** Compares trials and advice with a real engine: whether they predict it, and how much faster. */
@NullMarked
package dev.shardlab.bench.trials;

import org.jspecify.annotations.NullMarked;
