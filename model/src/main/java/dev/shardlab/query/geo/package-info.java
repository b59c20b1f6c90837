/** Queries on geo_point fields. */
@NullMarked
package dev.shardlab.query.geo;

import org.jspecify.annotations.NullMarked;
