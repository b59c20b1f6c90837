package dev.shardlab.shard;

import dev.shardlab.memory.HeapFull;
import dev.shardlab.memory.MemoryBreaker;
import dev.shardlab.network.Failure;
import java.util.stream.IntStream;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;

/** Checks a batch of writes against the memory breaker, once for every 256 KiB of them. */
final class WriteAdmission {
  private static final int RESERVATION_BYTES = 1 << 18;

  /** Stands for what a write takes besides its source, its part of the response included. */
  private static final int BYTES_PER_WRITE = 512;

  /** What a value or a key takes while a document is parsed, and what a byte of text does. */
  private static final int BYTES_PER_VALUE = 64;

  private static final int BYTES_PER_SOURCE_BYTE = 4;

  private final MemoryBreaker breaker;
  private final long responseBytes;
  private long admittedBytes;
  private @Nullable Failure refusal;

  /** Room is kept for the response, since writes that were done must be reported. */
  WriteAdmission(MemoryBreaker breaker, int writeCount) {
    this.responseBytes = (long) writeCount * BYTES_PER_WRITE;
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
        breaker.admitWrite(responseBytes + RESERVATION_BYTES - admittedBytes);
        admittedBytes = RESERVATION_BYTES;
      } catch (HeapFull e) {
        refusal = Failure.of(e);
      }
    }
    return refusal;
  }

  /** The size of an update's result is unknown, so each update checks the breaker. */
  private static long cost(Write write) {
    BytesRef source = write.source();
    if (write.action() == Write.Action.UPDATE) {
      return RESERVATION_BYTES + 1;
    }
    if (source.length < RESERVATION_BYTES) {
      return (long) BYTES_PER_WRITE + source.length;
    }
    long commas =
        IntStream.range(source.offset, source.offset + source.length)
            .filter(at -> source.bytes[at] == ',')
            .count();
    return (long) BYTES_PER_SOURCE_BYTE * source.length + BYTES_PER_VALUE * commas;
  }
}
