/** What every ingest processor works with: the document, its options, and templated values. */
@NullMarked
package dev.shardlab.ingest;

import org.jspecify.annotations.NullMarked;
