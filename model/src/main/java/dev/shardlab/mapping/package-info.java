/**
 * Mappings: checking and merging their JSON, and finding their fields. All immutable. Knows the
 * field types through their registry, and nothing of segments.
 */
@NullMarked
package dev.shardlab.mapping;

import org.jspecify.annotations.NullMarked;
