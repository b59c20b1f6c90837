package dev.shardlab.operation;

import java.util.concurrent.CompletableFuture;

/** One request to the cluster, with its result of type {@code R}. */
public interface Operation<R> {
  CompletableFuture<R> run(Session session);
}
