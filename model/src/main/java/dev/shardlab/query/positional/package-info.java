/** Queries on the positions of terms: {@code intervals} and the span queries, which Lucene runs. */
@NullMarked
package dev.shardlab.query.positional;

import org.jspecify.annotations.NullMarked;
