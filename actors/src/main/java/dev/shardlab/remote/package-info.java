/**
 * Several JVMs as one cluster: membership by Pekko Cluster, and a transport over Artery. It may use
 * {@code network} and the roster, and knows nothing of what the nodes say to each other. Nothing
 * here is loaded unless a JVM starts or joins such a cluster.
 */
@NullMarked
package dev.shardlab.remote;

import org.jspecify.annotations.NullMarked;
