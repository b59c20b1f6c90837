/** Says how a document's score came about, for {@code explain} and {@code _explain}. */
@NullMarked
package dev.shardlab.hits.explain;

import org.jspecify.annotations.NullMarked;
