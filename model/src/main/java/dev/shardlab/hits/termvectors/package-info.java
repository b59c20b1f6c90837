/** A document's terms with their positions and statistics, made from its source. */
@NullMarked
package dev.shardlab.hits.termvectors;

import org.jspecify.annotations.NullMarked;
