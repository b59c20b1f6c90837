package dev.shardlab.network;

import org.apache.pekko.actor.typed.ActorRef;

/** An actor and the node that it lives on. */
public record Address<M>(int node, ActorRef<M> actor) {}
