/**
 * An Elasticsearch or OpenSearch cluster inside your tests. Start with {@link
 * dev.shardlab.embed.Shardlab}.
 *
 * <p>This package is the whole public API, and no signature in it names a type of another library
 * but JUnit. Everything else in the jar is under {@code dev.shardlab.internal}, and may change.
 */
@NullMarked
package dev.shardlab.embed;

import org.jspecify.annotations.NullMarked;
