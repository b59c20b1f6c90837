/**
 * Ranks documents and shows them, for searches, inner hits and top_hits alike. May touch queries,
 * segments and scripts.
 */
@NullMarked
package dev.shardlab.hits;

import org.jspecify.annotations.NullMarked;
