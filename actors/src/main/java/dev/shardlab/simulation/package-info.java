/**
 * Virtual time: one thread that runs every actor, and models of cores and links. Knows nothing of
 * requests.
 */
@NullMarked
package dev.shardlab.simulation;

import org.jspecify.annotations.NullMarked;
