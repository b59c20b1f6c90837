package dev.shardlab.shard;

import dev.shardlab.engine.Engine;
import dev.shardlab.network.Outbox;
import java.time.Clock;

/**
 * What the actors of one node share.
 *
 * @param cores the cores of the node that is imitated, which decide how a search is sliced
 */
public record NodeProfile(
    Engine engine,
    int cores,
    Clock clock,
    Outbox outbox,
    Processor processor,
    MemoryBreaker breaker,
    Cancellations cancellations) {}
