package dev.shardlab.cluster;

import dev.shardlab.cache.QueryCache;
import dev.shardlab.cache.RequestCache;
import dev.shardlab.network.Address;

/** The actors of a node that other nodes talk to. */
record Member(
    Address<Node.Command> node,
    Address<RequestCache.Command> requestCache,
    Address<QueryCache.Command> queryCache,
    Address<Scrolls.Command> scrolls) {}
