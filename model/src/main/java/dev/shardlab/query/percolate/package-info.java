/** Queries that are stored in documents, and the search for those that match a given document. */
@NullMarked
package dev.shardlab.query.percolate;

import org.jspecify.annotations.NullMarked;
