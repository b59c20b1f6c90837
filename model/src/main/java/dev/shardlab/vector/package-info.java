/** Vectors of floats: how they are stored, and how two are compared. */
@NullMarked
package dev.shardlab.vector;

import org.jspecify.annotations.NullMarked;
