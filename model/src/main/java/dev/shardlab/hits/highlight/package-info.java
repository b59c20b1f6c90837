/** Marks a query's terms in the text of a hit, as the engines' unified highlighter does. */
@NullMarked
package dev.shardlab.hits.highlight;

import org.jspecify.annotations.NullMarked;
