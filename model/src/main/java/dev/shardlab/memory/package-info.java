/**
 * Stops work that runs out of time or would exhaust the heap. May touch only the engine package.
 */
@NullMarked
package dev.shardlab.memory;

import org.jspecify.annotations.NullMarked;
