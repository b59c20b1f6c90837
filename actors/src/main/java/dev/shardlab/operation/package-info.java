/**
 * What a coordinator does for one request: rounds of calls to the master and the shards. An
 * operation knows no actor. It sees the cluster through a session, and never blocks.
 */
@NullMarked
package dev.shardlab.operation;

import org.jspecify.annotations.NullMarked;
