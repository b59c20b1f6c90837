package dev.shardlab.cluster;

import dev.shardlab.network.Address;

/** The actors of a node that other nodes talk to. */
record Member(Address<Node.Command> node, Address<SearchContexts.Command> contexts) {}
