/**
 * A running cluster: its master, nodes and coordinators, and the typed way in. Only {@link
 * dev.shardlab.cluster.Cluster} may block; the actors use no thread or clock of their own.
 */
@NullMarked
package dev.shardlab.cluster;

import org.jspecify.annotations.NullMarked;
