package dev.shardlab.segment;

import org.jspecify.annotations.Nullable;

/** A document as a get returns it. The source is null if the index keeps none. */
public record StoredDocument(
    String id,
    @Nullable String routing,
    long version,
    long seqNo,
    long primaryTerm,
    byte @Nullable [] source) {}
