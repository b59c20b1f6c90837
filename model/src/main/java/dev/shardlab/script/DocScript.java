package dev.shardlab.script;

import java.util.function.IntToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** A script over the documents of one shard. It is mutable, and confined to one search. */
public interface DocScript {
  /** Moves to the segment that the next documents belong to. */
  void segment(int segment);

  /** Sets {@code _value}. */
  void setValue(long value);

  void setValue(double value);

  void setValue(@Nullable Object value);

  /** Sets the source of {@code _score}: a function of a document of the current segment. */
  void setScores(IntToDoubleFunction scores);

  /** The result: null, a number, string, boolean, date or point, or a list or map of these. */
  @Nullable Object run(int doc);

  /** Whether the result is known to be one number. */
  boolean isNumeric();

  double runAsDouble(int doc);

  /** The result of a script that must give true or false. */
  boolean test(int doc);
}
