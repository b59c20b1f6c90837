/** A search that is to be measured, and the outline of its aggregations. */
@NullMarked
package dev.shardlab.question;

import org.jspecify.annotations.NullMarked;
