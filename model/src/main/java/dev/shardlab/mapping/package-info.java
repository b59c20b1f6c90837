/**
 * Mappings, and the parsing of documents against them. Immutable but for the document parser's
 * scratch space. Knows how columns encode values, and nothing of segments.
 */
@NullMarked
package dev.shardlab.mapping;

import org.jspecify.annotations.NullMarked;
