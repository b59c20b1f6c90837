package dev.shardlab.script.syntax;

/** What a script knows as {@code ParseException}, which in Java is a checked exception. */
public final class UnparseableDate extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public UnparseableDate(String reason) {
    super(reason);
  }
}
