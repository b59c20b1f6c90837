package dev.shardlab.mapping;

import dev.shardlab.time.DateFormat;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** What a field's values are, and so what its column holds. */
public sealed interface FieldType {
  /** Whole strings, after the normalizer: keyword, wildcard, flattened, most metadata fields. */
  record Keyword(int ignoreAbove) implements FieldType {}

  /** One string for every document. It has no value until the mapping or a document gives one. */
  record Constant(@Nullable String value) implements FieldType {}

  /** Text and match_only_text. The column holds the strings as written, repeats included. */
  record Text(
      boolean fielddata,
      FrequencyFilter fielddataFilter,
      IndexOptions indexOptions,
      int positionIncrementGap,
      boolean matchOnly)
      implements FieldType {}

  /** Numbers, held as the field's encoding says. */
  enum Numeric implements FieldType {
    BYTE,
    SHORT,
    INTEGER,
    LONG,
    UNSIGNED_LONG,
    HALF_FLOAT,
    FLOAT,
    DOUBLE;

    public boolean isWhole() {
      return this != HALF_FLOAT && this != FLOAT && this != DOUBLE;
    }

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** The value times the factor, rounded to a long. */
  record ScaledFloat(double factor) implements FieldType {}

  /** Milliseconds since the epoch, or nanoseconds. */
  record Date(DateFormat format, boolean nanos) implements FieldType {}

  /** 0 or 1. */
  record Bool() implements FieldType {}

  /** The 16 bytes of an IPv6 address. */
  record Ip() implements FieldType {}

  /** A quantised point in one long. */
  record Geo() implements FieldType {}

  /** The bytes that a Base64 string stands for. */
  record Binary() implements FieldType {}

  /** Both inclusive ends of a range in one string of bytes, which {@link Ranges} takes apart. */
  record Range(FieldType bound) implements FieldType {}

  /** A type that Shardlab cannot search. Its values are kept in {@code _source} only, unchecked. */
  record Opaque() implements FieldType {}

  /** What the postings of a text field record. */
  enum IndexOptions {
    DOCS,
    FREQS,
    POSITIONS,
    OFFSETS
  }

  /**
   * Which terms fielddata loads. A limit above 1 is a count of documents, and otherwise a share.
   */
  record FrequencyFilter(double min, double max, int minSegmentSize) {}
}
