/** Marks a query's terms in the text of a hit, with Lucene's three highlighters. */
@NullMarked
package dev.shardlab.hits.highlight;

import org.jspecify.annotations.NullMarked;
