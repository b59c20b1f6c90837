/**
 * Assigns an index's documents to shards afresh, many times, and says how often the answer is
 * wrong. It calls the shard search and the reduce of the model directly, without the actors.
 */
@NullMarked
package dev.shardlab.trial;

import org.jspecify.annotations.NullMarked;
