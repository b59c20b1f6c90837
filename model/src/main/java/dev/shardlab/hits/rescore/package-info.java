/** Scores a shard's best hits again, by a second query. */
@NullMarked
package dev.shardlab.hits.rescore;

import org.jspecify.annotations.NullMarked;
