package dev.shardlab.cluster;

import dev.shardlab.engine.EngineException;
import java.util.concurrent.CompletableFuture;

/**
 * This JVM's membership of a distributed cluster.
 *
 * @param address the {@code HOST:PORT} through which others can join
 * @param lost completes with the reason if the JVM is removed from the cluster
 */
public record MemberInfo(String node, String address, CompletableFuture<EngineException> lost) {}
