package dev.shardlab.operation;

import java.time.Duration;

/** The {@code pit} of a search. */
public record PointInTimeReference(long id, Duration keepAlive) {}
