/**
 * Reads a document's JSON against a mapping into values ready for columns, and works out the
 * mapping of new fields. Knows nothing of segments.
 */
@NullMarked
package dev.shardlab.document;

import org.jspecify.annotations.NullMarked;
