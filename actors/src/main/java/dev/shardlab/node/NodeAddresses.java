package dev.shardlab.node;

import dev.shardlab.network.Address;

/** The actors of a node that other nodes talk to. */
public record NodeAddresses(Address<Node.Command> node, Address<SearchContexts.Command> contexts) {}
