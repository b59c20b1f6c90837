/** Sets an answer beside the truth, value by value, and judges the differences. */
@NullMarked
package dev.shardlab.truth;

import org.jspecify.annotations.NullMarked;
