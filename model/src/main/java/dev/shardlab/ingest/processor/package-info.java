/**
 * The ingest processors, listed in {@code ProcessorTypes}. They know nothing of conditions or
 * failure handlers.
 */
@NullMarked
package dev.shardlab.ingest.processor;

import org.jspecify.annotations.NullMarked;
