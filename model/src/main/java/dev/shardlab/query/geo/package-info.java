/** Queries on fields of points and of shapes. */
@NullMarked
package dev.shardlab.query.geo;

import org.jspecify.annotations.NullMarked;
