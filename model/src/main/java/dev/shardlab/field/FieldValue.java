package dev.shardlab.field;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.io.NumberInput;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.shardlab.engine.EngineException;
import dev.shardlab.json.Json;
import dev.shardlab.json.TreeParser;
import java.io.IOException;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.BytesRefBuilder;
import org.apache.lucene.util.CharsRef;
import org.apache.lucene.util.CharsRefBuilder;
import org.jspecify.annotations.Nullable;

/**
 * One value of a document: a slice of the source, or a tree. A parser reuses it for every value, so
 * do not keep it or anything that it returns. Only {@link #tree} takes an object or an array.
 */
public final class FieldValue {
  /** A long holds every whole number of this many digits. */
  private static final int MAX_LONG_DIGITS = 18;

  private final BytesRefBuilder byteBuffer = new BytesRefBuilder();
  private final CharsRefBuilder charBuffer = new CharsRefBuilder();
  private JsonToken token = JsonToken.VALUE_NULL;
  private BytesRef utf8 = byteBuffer.get();
  private @Nullable JsonNode tree;
  private boolean isNullValue;

  public static FieldValue of(JsonNode tree) {
    return new FieldValue().set(tree);
  }

  /** A mapping's {@code null_value}, in place of a document's null. */
  public static FieldValue ofNullValue(JsonNode tree) {
    FieldValue value = of(tree);
    value.isNullValue = true;
    return value;
  }

  /** For a string, the text is without quotes and escapes. */
  public FieldValue set(JsonToken scalar, BytesRef text) {
    token = scalar;
    utf8 = text;
    tree = null;
    return this;
  }

  public FieldValue set(JsonNode node) {
    token = node.asToken();
    tree = node;
    return this;
  }

  /** Reads the value that the parser is at, to its end. */
  public FieldValue set(JsonParser json) throws IOException {
    JsonToken next = json.currentToken();
    if (next.isStructStart()) {
      return set(Json.read(json));
    } else if (json instanceof TreeParser nodes) {
      return set(nodes.scalarNode());
    }
    byteBuffer.copyChars(json.getTextCharacters(), json.getTextOffset(), json.getTextLength());
    return set(next, byteBuffer.get());
  }

  public JsonToken token() {
    return token;
  }

  /** Whether it comes from the mapping's {@code null_value}, not from the document. */
  public boolean isNullValue() {
    return isNullValue;
  }

  public String text() {
    if (token.isStructStart()) {
      throw EngineException.illegalArgument("expected a single value, but found an object");
    }
    return tree == null ? utf8.utf8ToString() : tree.asText();
  }

  /** The text, without making a string. */
  public BytesRef utf8() {
    if (tree == null) {
      return utf8;
    }
    byteBuffer.copyChars(text());
    return byteBuffer.get();
  }

  public CharsRef chars() {
    if (tree != null || !copyAscii()) {
      String text = text();
      charBuffer.grow(text.length());
      text.getChars(0, text.length(), charBuffer.chars(), 0);
      charBuffer.setLength(text.length());
    }
    return charBuffer.get();
  }

  /** Whether it is an unquoted whole number that {@link #longValue} can read. */
  public boolean isLong() {
    return token == JsonToken.VALUE_NUMBER_INT
        && (tree == null ? utf8.length <= MAX_LONG_DIGITS : tree.canConvertToLong());
  }

  public long longValue() {
    if (tree != null) {
      return tree.longValue();
    }
    boolean negative = utf8.bytes[utf8.offset] == '-';
    long magnitude = 0;
    for (int at = utf8.offset + (negative ? 1 : 0); at < utf8.offset + utf8.length; at++) {
      magnitude = magnitude * 10 + (utf8.bytes[at] - '0');
    }
    return negative ? -magnitude : magnitude;
  }

  /** For an unquoted number. */
  public double doubleValue() {
    if (isLong()) {
      return (double) longValue();
    }
    return tree != null
        ? tree.doubleValue()
        : NumberInput.parseDouble(chars().chars, 0, utf8.length, true);
  }

  /** For an unquoted number. Going through a double would round twice. */
  public float floatValue() {
    if (isLong()) {
      return (float) longValue();
    }
    return tree != null
        ? tree.floatValue()
        : NumberInput.parseFloat(chars().chars, 0, utf8.length, true);
  }

  public JsonNode tree() {
    if (tree != null) {
      return tree;
    }
    return token == JsonToken.VALUE_STRING ? TextNode.valueOf(text()) : Json.parse(text());
  }

  /** Fills the buffer of characters, unless some byte is not ASCII. */
  private boolean copyAscii() {
    charBuffer.grow(utf8.length);
    charBuffer.setLength(utf8.length);
    char[] chars = charBuffer.chars();
    byte[] bytes = utf8.bytes;
    int signs = 0;
    for (int i = 0, at = utf8.offset; i < utf8.length; i++, at++) {
      chars[i] = (char) bytes[at];
      signs |= bytes[at];
    }
    return signs >= 0;
  }
}
