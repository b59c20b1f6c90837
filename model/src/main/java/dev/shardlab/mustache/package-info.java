/**
 * Mustache templates, for search templates and ingest processors. Only this package uses the
 * library.
 */
@NullMarked
package dev.shardlab.mustache;

import org.jspecify.annotations.NullMarked;
