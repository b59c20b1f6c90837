/** Refuses work before it exhausts the heap. May touch only the engine package. */
@NullMarked
package dev.shardlab.memory;

import org.jspecify.annotations.NullMarked;
