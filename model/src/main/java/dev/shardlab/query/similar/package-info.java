/** The {@code more_like_this} query. */
@NullMarked
package dev.shardlab.query.similar;

import org.jspecify.annotations.NullMarked;
