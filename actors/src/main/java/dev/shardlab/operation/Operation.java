package dev.shardlab.operation;

import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

/** One request to the cluster, with its result of type {@code R}. */
public interface Operation<R> {
  CompletableFuture<R> run(Session session);

  /** This operation and then one that depends on its result, in the same session. */
  default <T> Operation<T> then(Function<R, Operation<T>> next) {
    return session -> run(session).thenCompose(result -> next.apply(result).run(session));
  }

  /** This operation with {@code now} in its date math meaning the given time. */
  default Operation<R> at(long nowMillis) {
    return session -> {
      session.fixNow(nowMillis);
      return run(session);
    };
  }
}
