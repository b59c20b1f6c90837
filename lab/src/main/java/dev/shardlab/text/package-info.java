/** Numbers, keys and lists as people read them. Knows nothing of searches. */
@NullMarked
package dev.shardlab.text;

import org.jspecify.annotations.NullMarked;
