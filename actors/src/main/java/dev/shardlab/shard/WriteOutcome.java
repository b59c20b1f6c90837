package dev.shardlab.shard;

import dev.shardlab.metadata.IndexMetadata;
import dev.shardlab.network.Failure;
import org.jspecify.annotations.Nullable;

/** The outcome of one {@link Write}. */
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
   * How many copies of the shard there should be, how many have a write, and how many missed it.
   */
  record Copies(long total, int successful, int failed) {
    static Copies of(IndexMetadata index, int shard) {
      return new Copies(index.copyCount(), index.placement(shard).activeNodes().size(), 0);
    }
  }

  /**
   * A write that was carried out, or found to change nothing.
   *
   * @param shownSource the document after an update that asked to see it
   */
  record Done(
      DocumentAddress address,
      Result result,
      long version,
      long seqNo,
      long primaryTerm,
      Copies copies,
      byte @Nullable [] shownSource)
      implements WriteOutcome {
    @Override
    public int status() {
      return result.status;
    }

    /** A copy that the settings no longer ask for has not failed. */
    Done reaching(Copies now) {
      int failed = (int) Math.max(0, Math.min(copies.successful(), now.total()) - now.successful());
      return now.successful() >= copies.successful()
          ? this
          : new Done(
              address,
              result,
              version,
              seqNo,
              primaryTerm,
              new Copies(now.total(), now.successful(), failed),
              shownSource);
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
