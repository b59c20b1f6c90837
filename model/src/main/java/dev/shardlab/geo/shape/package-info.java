/**
 * Shapes: read from GeoJSON or WKT, and turned into the geometries that Lucene indexes and searches
 * with.
 */
@NullMarked
package dev.shardlab.geo.shape;

import org.jspecify.annotations.NullMarked;
