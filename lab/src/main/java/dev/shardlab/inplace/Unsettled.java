package dev.shardlab.inplace;

import dev.shardlab.text.Words;
import java.util.concurrent.CompletionException;

/** Ends the search for one aggregation's truth. */
final class Unsettled extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /**
   * @param reason a sentence without its capital and its full stop
   */
  Unsettled(String reason) {
    super(Words.sentence(reason), null, false, false);
  }

  /** The sentence of a failed future. Any other failure is a defect, and is thrown on. */
  static String reasonOf(Throwable failure) {
    rethrowDefect(failure);
    return String.valueOf(causeOf(failure).getMessage());
  }

  static void rethrowDefect(Throwable failure) {
    if (!(causeOf(failure) instanceof Unsettled)) {
      throw new CompletionException(causeOf(failure));
    }
  }

  private static Throwable causeOf(Throwable failure) {
    return failure instanceof CompletionException && failure.getCause() != null
        ? failure.getCause()
        : failure;
  }
}
