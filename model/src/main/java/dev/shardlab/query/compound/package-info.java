/** Queries made of other queries. */
@NullMarked
package dev.shardlab.query.compound;

import org.jspecify.annotations.NullMarked;
