/**
 * Doc values: immutable columns of narrow integers, and the sorted dictionaries behind keywords.
 * Knows nothing of mappings or requests.
 */
@NullMarked
package dev.shardlab.column;

import org.jspecify.annotations.NullMarked;
