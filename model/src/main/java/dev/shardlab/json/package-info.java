/** Strict reading of JSON requests. May touch only the engine and memory packages. */
@NullMarked
package dev.shardlab.json;

import org.jspecify.annotations.NullMarked;
