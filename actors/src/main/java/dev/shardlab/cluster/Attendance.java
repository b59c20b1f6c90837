package dev.shardlab.cluster;

import dev.shardlab.engine.EngineException;
import java.util.concurrent.CompletableFuture;

/**
 * A JVM's place in a cluster of several.
 *
 * @param address the {@code HOST:PORT} through which others can join
 * @param lost completes with the reason if the JVM is put out of the cluster
 */
public record Attendance(String node, String address, CompletableFuture<EngineException> lost) {}
