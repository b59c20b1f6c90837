/**
 * A shard copy and the searchers that read its snapshots, with the tasks that they can be sent.
 * Tasks and their results are data; a snapshot never leaves its node.
 */
@NullMarked
package dev.shardlab.shard;

import org.jspecify.annotations.NullMarked;
