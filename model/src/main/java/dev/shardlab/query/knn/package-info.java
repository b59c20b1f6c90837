/**
 * Search for the nearest vectors. It is exact: every vector is compared with the query, and there
 * is no graph.
 */
@NullMarked
package dev.shardlab.query.knn;

import org.jspecify.annotations.NullMarked;
