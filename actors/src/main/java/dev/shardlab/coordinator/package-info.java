/**
 * Runs a client's operations: it bounds the work in flight, sends the calls to the nodes, and times
 * them out.
 */
@NullMarked
package dev.shardlab.coordinator;

import org.jspecify.annotations.NullMarked;
