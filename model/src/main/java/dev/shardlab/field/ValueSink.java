package dev.shardlab.field;

import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.util.BytesRef;

/** Takes what a field type makes of one value of a document. */
public interface ValueSink {
  /** Adds a long, in the type's encoding, to the field's column. */
  void add(long value);

  /** Adds a term to the field's column. The bytes are copied. */
  void add(BytesRef term);

  /** Adds a term to a further column, whose name must start with the field's path. */
  void add(String column, BytesRef term);

  String documentId();

  /** Whether the document was written with a {@code routing}. */
  boolean isRouted();

  /** Reports that the value was left out because of {@code ignore_above}. */
  void tooLong();

  /** Reports the fraction that coercion cut off the value, if any. */
  void cutOff(double fraction);

  /** Lucene's own refusal, which the engines report apart from errors of parsing. */
  class Rejected extends IllegalArgumentException {
    private static final long serialVersionUID = 1L;

    public Rejected(String reason) {
      super(reason);
    }
  }

  /** A term that is too long for Lucene. */
  final class ImmenseTerm extends Rejected {
    private static final long serialVersionUID = 1L;

    public ImmenseTerm(String path, int length) {
      super(
          "Document contains at least one immense term in field=\"%s\": its UTF-8 encoding has %d bytes, and the most is %d"
              .formatted(path, length, IndexWriter.MAX_TERM_LENGTH));
    }
  }
}
