package dev.shardlab.input.remote;

/** A search that a real cluster did not answer, or not wholly. */
public final class SearchFailure extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public enum Kind {
    /** A smaller search may pass. */
    TOO_MANY_BUCKETS,
    /** Another search may pass. */
    REFUSED,
    /**
     * No further search should be sent: the cluster is overloaded or gone, or the budget is spent.
     */
    FINAL
  }

  private final Kind kind;

  /**
   * @param reason a sentence without its capital and its full stop
   */
  public SearchFailure(Kind kind, String reason) {
    super(reason);
    this.kind = kind;
  }

  public Kind kind() {
    return kind;
  }

  public String reason() {
    return String.valueOf(getMessage());
  }
}
