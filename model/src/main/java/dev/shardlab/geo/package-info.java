/**
 * Points on the earth, distances between them and grids over them. May touch only engine and json.
 */
@NullMarked
package dev.shardlab.geo;

import org.jspecify.annotations.NullMarked;
