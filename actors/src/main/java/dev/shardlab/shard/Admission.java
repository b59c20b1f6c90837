package dev.shardlab.shard;

import dev.shardlab.memory.HeapFull;
import dev.shardlab.memory.MemoryBreaker;
import dev.shardlab.network.Failure;
import java.util.stream.IntStream;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;

/** Asks the breaker on behalf of one batch of writes, a stretch at a time. */
final class Admission {
  private static final int STRETCH_BYTES = 1 << 18;

  /** Stands for what a write takes besides its source, its part of the response included. */
  private static final int BYTES_A_WRITE = 512;

  /** What a value or a key takes while a document is parsed, and what a byte of text does. */
  private static final int BYTES_A_VALUE = 64;

  private static final int BYTES_A_BYTE = 4;

  private final MemoryBreaker breaker;
  private final long responseBytes;
  private long admittedBytes;
  private @Nullable Failure refusal;

  /** Room is kept for the response, since writes that were done must be reported. */
  Admission(MemoryBreaker breaker, int writeCount) {
    this.responseBytes = (long) writeCount * BYTES_A_WRITE;
    this.breaker = breaker;
  }

  /** Null if the write may go ahead. After one refusal, only the batch's deletes do. */
  @Nullable Failure refusal(Write write) {
    if (write.action() == Write.Action.DELETE) {
      return null;
    }
    admittedBytes -= cost(write);
    if (admittedBytes < 0 && refusal == null) {
      try {
        breaker.admitWrite(responseBytes + STRETCH_BYTES - admittedBytes);
        admittedBytes = STRETCH_BYTES;
      } catch (HeapFull e) {
        refusal = Failure.of(e);
      }
    }
    return refusal;
  }

  /** An update's source is unknown, so each one asks. */
  private static long cost(Write write) {
    BytesRef source = write.source();
    if (write.action() == Write.Action.UPDATE) {
      return STRETCH_BYTES + 1;
    }
    if (source.length < STRETCH_BYTES) {
      return (long) BYTES_A_WRITE + source.length;
    }
    long commas =
        IntStream.range(source.offset, source.offset + source.length)
            .filter(at -> source.bytes[at] == ',')
            .count();
    return (long) BYTES_A_BYTE * source.length + BYTES_A_VALUE * commas;
  }
}
