package dev.shardlab.hits.sort;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.DoubleNode;
import com.fasterxml.jackson.databind.node.FloatNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.shardlab.column.Column;
import dev.shardlab.column.Encoding;
import dev.shardlab.engine.EngineException;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;

/**
 * A document's value for one sort key, in a form that compares across shards.
 *
 * @param number a whole number, or a double in its sortable encoding
 * @param shown what the hit's {@code sort} array holds
 */
public record SortValue(Kind kind, long number, @Nullable BytesRef term, JsonNode shown)
    implements Comparable<SortValue> {

  /** A missing string is less or greater than every term. */
  public enum Kind {
    LEAST,
    WHOLE,
    REAL,
    TERM,
    GREATEST
  }

  static SortValue whole(long number, JsonNode shown) {
    return new SortValue(Kind.WHOLE, number, null, shown);
  }

  static SortValue real(double number, boolean showAsFloat) {
    JsonNode shown = showAsFloat ? FloatNode.valueOf((float) number) : DoubleNode.valueOf(number);
    return new SortValue(Kind.REAL, Encoding.encodeDouble(number), null, shown);
  }

  static SortValue term(BytesRef term, String shown) {
    return new SortValue(Kind.TERM, 0, BytesRef.deepCopyOf(term), TextNode.valueOf(shown));
  }

  static SortValue stored(long value, Column column, Encoding encoding) {
    if (encoding.hasDictionary()) {
      return term(column.dictionary().term((int) value), "");
    }
    return encoding.isFloatingPoint()
        ? real(encoding.toDouble(value), false)
        : whole(value, NullNode.getInstance());
  }

  static SortValue missing(boolean least) {
    return new SortValue(least ? Kind.LEAST : Kind.GREATEST, 0, null, NullNode.getInstance());
  }

  @Override
  public int compareTo(SortValue other) {
    if (term != null && other.term != null) {
      return term.compareTo(other.term);
    }
    if (kind == other.kind) {
      return Long.compare(number, other.number);
    }
    if (isNumber() != other.isNumber() && (isMissing() || other.isMissing())) {
      return isMissing() ? -1 : 1;
    }
    if (isNumber() != other.isNumber()) {
      throw EngineException.illegalArgument(
          "Can't sort on a field that is a number in one index and a string in another");
    }
    return isNumber() ? Double.compare(toDouble(), other.toDouble()) : kind.compareTo(other.kind);
  }

  String typeName() {
    return kind == Kind.WHOLE
        ? "LONG"
        : kind != Kind.REAL ? "STRING" : shown.isFloat() ? "FLOAT" : "DOUBLE";
  }

  boolean isMissing() {
    return kind == Kind.LEAST || kind == Kind.GREATEST;
  }

  private boolean isNumber() {
    return kind == Kind.WHOLE || kind == Kind.REAL;
  }

  private double toDouble() {
    return kind == Kind.REAL ? Encoding.DOUBLE.toDouble(number) : (double) number;
  }
}
