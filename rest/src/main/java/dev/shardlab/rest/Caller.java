package dev.shardlab.rest;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Who has sent a request.
 *
 * @param hangUp completes when the client has gone, which ends a search or a wait, but not a write
 * @param permits limit the requests that run at once, and this one holds one; null if it did not
 *     come over HTTP
 * @param wantsJson whether its {@code Accept} header asks for JSON alone
 */
public record Caller(CompletionStage<?> hangUp, @Nullable Semaphore permits, boolean wantsJson) {
  static Caller inProcess() {
    return new Caller(new CompletableFuture<>(), null, false);
  }

  /** Leaves the permit to other requests during a wait that does no work. */
  <T> T withoutPermit(Supplier<T> wait) {
    if (permits == null) {
      return wait.get();
    }
    permits.release();
    try {
      return wait.get();
    } finally {
      permits.acquireUninterruptibly();
    }
  }
}
