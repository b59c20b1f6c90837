/**
 * Finds the truth on a real cluster with ordinary aggregations, and copies no document. It speaks
 * only the REST API.
 */
@NullMarked
package dev.shardlab.inplace;

import org.jspecify.annotations.NullMarked;
