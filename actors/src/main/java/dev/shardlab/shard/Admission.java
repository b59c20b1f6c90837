package dev.shardlab.shard;

import dev.shardlab.engine.EngineException;
import dev.shardlab.network.Failure;
import org.jspecify.annotations.Nullable;

/** Asks the breaker on behalf of one batch of writes, a stretch at a time. */
final class Admission {
  private static final int STRETCH_BYTES = 1 << 18;

  /** Stands for what a write takes besides its source, and for an update's unknown source. */
  private static final int BYTES_A_WRITE = 512;

  private final MemoryBreaker breaker;
  private long admittedBytes;
  private @Nullable Failure refusal;

  Admission(MemoryBreaker breaker) {
    this.breaker = breaker;
  }

  /** Null if the write may go ahead. After one refusal, only the batch's deletes do. */
  @Nullable Failure refusal(Write write) {
    if (write.action() == Write.Action.DELETE) {
      return null;
    }
    admittedBytes -= BYTES_A_WRITE + write.source().length;
    if (admittedBytes < 0 && refusal == null) {
      try {
        breaker.admitWrite(STRETCH_BYTES - admittedBytes);
        admittedBytes = STRETCH_BYTES;
      } catch (EngineException e) {
        refusal = Failure.of(e);
      }
    }
    return refusal;
  }
}
