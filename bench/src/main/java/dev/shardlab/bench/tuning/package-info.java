/** Compares the caches and the tuning advice with a real engine: the same requests go to both. */
@NullMarked
package dev.shardlab.bench.tuning;

import org.jspecify.annotations.NullMarked;
