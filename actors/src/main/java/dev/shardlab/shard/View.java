package dev.shardlab.shard;

import dev.shardlab.segment.Snapshot;
import org.apache.pekko.actor.typed.ActorRef;

/** What searches of a shard see from now on, and the actor that serves them. */
public record View(
    ShardId shard, Snapshot snapshot, ActorRef<Shard.Command> copy, boolean primary) {}
