/** The orders of hits, and the selection of the first few documents in such an order. */
@NullMarked
package dev.shardlab.hits.sort;

import org.jspecify.annotations.NullMarked;
