/** Strict reading of JSON requests. May touch only the engine package. */
@NullMarked
package dev.shardlab.json;

import org.jspecify.annotations.NullMarked;
