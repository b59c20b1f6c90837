package dev.shardlab.shard;

import dev.shardlab.network.Failure;
import org.jspecify.annotations.Nullable;

/** What came of one {@link Write}. */
public sealed interface WriteOutcome {
  DocumentAddress address();

  int status();

  /** The {@code result} of the engines' answer, with its status. */
  enum Result {
    CREATED(201),
    UPDATED(200),
    DELETED(200),
    NOT_FOUND(404),
    NOOP(200);

    private final int status;

    Result(int status) {
      this.status = status;
    }
  }

  /**
   * A write that was carried out, or found to change nothing.
   *
   * @param copies how many copies of the shard there should be
   * @param shownSource the document after an update that asked to see it
   */
  record Done(
      DocumentAddress address,
      Result result,
      long version,
      long seqNo,
      long primaryTerm,
      long copies,
      byte @Nullable [] shownSource)
      implements WriteOutcome {
    @Override
    public int status() {
      return result.status;
    }

    Done showing(byte @Nullable [] source) {
      return new Done(address, result, version, seqNo, primaryTerm, copies, source);
    }
  }

  record Refused(DocumentAddress address, Failure failure) implements WriteOutcome {
    @Override
    public int status() {
      return failure.status();
    }
  }
}
