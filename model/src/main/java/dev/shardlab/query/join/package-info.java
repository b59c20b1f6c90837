/**
 * The queries that follow a join field from children to their parent, or back, within one shard.
 */
@NullMarked
package dev.shardlab.query.join;

import org.jspecify.annotations.NullMarked;
