/**
 * Starts the nodes in one of three modes (live, simulated, distributed), and gives callers a
 * blocking API to them.
 */
@NullMarked
package dev.shardlab.cluster;

import org.jspecify.annotations.NullMarked;
