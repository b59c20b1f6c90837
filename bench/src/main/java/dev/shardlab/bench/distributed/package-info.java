/** Clusters of real JVMs on this machine, and what happens to them when a member is killed. */
@NullMarked
package dev.shardlab.bench.distributed;

import org.jspecify.annotations.NullMarked;
