package dev.shardlab.input;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.column.ByteWords;
import dev.shardlab.json.Json;
import dev.shardlab.json.Utf8;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Map;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;

/**
 * Scans NDJSON. It expects each key to follow the same one as the last time, and then compares all
 * the bytes between two values at once. A line with anything unusual goes to {@link JsonReader}.
 */
final class JsonLineScanner implements LineScanner {
  private static final int DEEPEST = 32;
  private static final int LONGEST_NAME = 1_000;
  private static final int LONGEST_NUMBER = 40;

  /** Bounds the memory for data whose keys are themselves data. */
  private static final int MOST_MEMBERS = 20_000;

  private static final Literal NONE = Literal.of("\0\0");
  private static final Literal TRUE = Literal.of("true");
  private static final Literal FALSE = Literal.of("false");
  private static final Literal NULL = Literal.of("null");

  /** Bytes to compare eight at a time. */
  private static final class Literal {
    final int length;
    private final long[] words;
    private final long lastMask;

    Literal(byte[] bytes, int from, int to) {
      length = to - from;
      words = new long[(length + Long.BYTES - 1) / Long.BYTES];
      byte[] padded = Arrays.copyOf(Arrays.copyOfRange(bytes, from, to), words.length * Long.BYTES);
      Arrays.setAll(words, word -> ByteWords.at(padded, word * Long.BYTES));
      lastMask = -1L >>> (Byte.SIZE * (padded.length - length));
    }

    static Literal of(String ascii) {
      return new Literal(ascii.getBytes(StandardCharsets.US_ASCII), 0, ascii.length());
    }

    boolean isAt(byte[] bytes, int at) {
      int last = words.length - 1;
      for (int word = 0; word < last; word++) {
        if (ByteWords.at(bytes, at + word * Long.BYTES) != words[word]) {
          return false;
        }
      }
      return (ByteWords.at(bytes, at + last * Long.BYTES) & lastMask) == words[last];
    }
  }

  /** A key that documents have used in an object. */
  private static final class Member {
    /** Both are null if its values are skipped. */
    final @Nullable FieldSelection selection;

    final @Nullable RawValues values;
    final Map<BytesRef, Member> children = new HashMap<>();

    /** All from an object's brace up to this member's value, and the same from an earlier value. */
    Literal afterBrace = NONE;

    Literal afterValue = NONE;
    @Nullable Member firstChild;
    @Nullable Member next;
    long lastObject;

    Member(@Nullable FieldSelection selection, @Nullable RawValues values) {
      this.selection = selection;
      this.values = values;
    }
  }

  private final JsonReader reader;
  private final FieldSelection selection;
  private final DocumentBlock block;
  private final Member top;
  private final BytesRef name = new BytesRef();
  private int members;

  /** Numbers the objects, so that a member knows when it is repeated in one. */
  private long objects;

  /** Whether the last string had an escape. */
  private boolean wasEscaped;

  /** The member that {@link #key} found, or null if the object ended instead. */
  private @Nullable Member found;

  JsonLineScanner(JsonReader reader, FieldSelection selection, DocumentBlock block) {
    this.reader = reader;
    this.selection = selection;
    this.block = block;
    this.top = new Member(selection, null);
  }

  @Override
  public int scan(byte[] bytes, int start, int line) {
    int at = afterSpace(bytes, start);
    if (bytes[at] != '{') {
      return LineScanner.afterLineEnd(bytes, at);
    }
    int end = object(bytes, at, top, 1);
    int next = end == STOP ? STOP : LineScanner.afterLineEnd(bytes, afterSpace(bytes, end));
    if (next == STOP) {
      return readGenerally(bytes, at, line);
    }
    block.endDocument(line);
    return next;
  }

  private int readGenerally(byte[] bytes, int start, int line) {
    block.dropUnfinished();
    int end = start;
    while (bytes[end] != '\n' && bytes[end] != '\r' && bytes[end] != 0) {
      end++;
    }
    int next = LineScanner.afterLineEnd(bytes, end);
    ObjectNode fields = next == STOP ? null : reader.soleDocument(bytes, start, end, selection);
    if (fields == null) {
      return STOP;
    }
    block.add(InputDocument.of(fields, line));
    return next;
  }

  private int object(byte[] bytes, int start, Member parent, int depth) {
    long number = ++objects;
    int at = start;
    for (Member previous = null; previous == null || bytes[at] != '}'; ) {
      Member member = previous == null ? parent.firstChild : previous.next;
      Literal lead =
          member == null ? NONE : previous == null ? member.afterBrace : member.afterValue;
      if (member != null && lead != NONE && lead.isAt(bytes, at) && bytes[at + lead.length] > ' ') {
        at += lead.length;
      } else {
        at = key(bytes, at, parent, previous);
        member = found;
        if (member == null) {
          return at;
        }
      }
      if (member.lastObject == number) {
        return STOP;
      }
      member.lastObject = number;
      at = value(bytes, at, member, depth);
      if (at == STOP) {
        return STOP;
      }
      previous = member;
    }
    return at + 1;
  }

  /** Reads up to the value of a member that was not expected, and expects it the next time. */
  private int key(byte[] bytes, int start, Member parent, @Nullable Member previous) {
    found = null;
    int at = afterSpace(bytes, previous == null ? start + 1 : start);
    if (bytes[at] == '}') {
      return at + 1;
    }
    if (previous != null) {
      if (bytes[at] != ',') {
        return STOP;
      }
      at = afterSpace(bytes, at + 1);
    }
    int end = bytes[at] == '"' ? afterString(bytes, at) : STOP;
    if (end == STOP || wasEscaped || end - at > LONGEST_NAME) {
      return STOP;
    }
    int colon = afterSpace(bytes, end);
    Member member = bytes[colon] == ':' ? member(parent, bytes, at + 1, end - 1) : null;
    if (member == null) {
      return STOP;
    }
    int value = afterSpace(bytes, colon + 1);
    if (previous == null) {
      parent.firstChild = member;
      member.afterBrace = renewed(member.afterBrace, bytes, start, value);
    } else {
      previous.next = member;
      member.afterValue = renewed(member.afterValue, bytes, start, value);
    }
    found = member;
    return value;
  }

  private static Literal renewed(Literal lead, byte[] bytes, int from, int to) {
    return lead.length == to - from && lead.isAt(bytes, from) ? lead : new Literal(bytes, from, to);
  }

  /** Null if there are too many to remember. */
  private @Nullable Member member(Member parent, byte[] bytes, int from, int to) {
    name.bytes = bytes;
    name.offset = from;
    name.length = to - from;
    Member member = parent.children.get(name);
    if (member == null && members < MOST_MEMBERS) {
      members++;
      String key = name.utf8ToString();
      FieldSelection child = parent.selection == null ? null : parent.selection.child(key);
      member =
          new Member(
              child,
              child == null
                  ? null
                  : parent.values == null ? block.topLevel(key) : block.field(parent.values, key));
      parent.children.put(BytesRef.deepCopyOf(name), member);
    }
    return member;
  }

  private int value(byte[] bytes, int at, Member member, int depth) {
    byte first = bytes[at];
    RawValues values = member.values;
    int end;
    if (first == '"') {
      end = afterString(bytes, at);
      if (values != null && end != STOP) {
        return wasEscaped
            ? addEscaped(bytes, at, end, values)
            : add(bytes, at, end - 1, values) + 1;
      }
      return end;
    }
    if (values != null && block.isMetadata(values)) {
      return STOP;
    }
    if (first <= '9' && first >= '-') {
      end = afterNumber(bytes, at);
    } else if (first == '{' || first == '[') {
      return depth == DEEPEST ? STOP : structure(bytes, at, member, depth + 1);
    } else {
      Literal word = first == 't' ? TRUE : first == 'f' ? FALSE : NULL;
      end = word.isAt(bytes, at) ? at + word.length : STOP;
    }
    return values == null || end == STOP ? end : add(bytes, at, end, values);
  }

  private static int add(byte[] bytes, int from, int to, RawValues values) {
    values.add(false, bytes, from, to);
    return to;
  }

  private static int addEscaped(byte[] bytes, int from, int to, RawValues values) {
    values.add(RawValue.of(Json.parse(bytes, from, to - from)));
    return to;
  }

  private int structure(byte[] bytes, int start, Member member, int depth) {
    RawValues values = member.values;
    if (bytes[start] == '{') {
      if (values == null) {
        return object(bytes, start, member, depth);
      }
      if (values.takesObjects()) {
        return STOP;
      }
      values.meetObject();
      int end = object(bytes, start, member, depth);
      block.endObject(values);
      return end;
    }
    if (values != null) {
      values.meetArray();
    }
    int at = afterSpace(bytes, start + 1);
    while (bytes[at] != ']') {
      at = value(bytes, at, member, depth);
      if (at == STOP) {
        return STOP;
      }
      at = afterSpace(bytes, at);
      if (bytes[at] == ',') {
        at = afterSpace(bytes, at + 1);
      } else if (bytes[at] != ']') {
        return STOP;
      }
    }
    return at + 1;
  }

  private int afterString(byte[] bytes, int quote) {
    wasEscaped = false;
    for (int at = quote + 1; ; ) {
      long word = ByteWords.at(bytes, at);
      long special =
          ByteWords.equalTo(word, '"')
              | ByteWords.equalTo(word, '\\')
              | ByteWords.controlOrWide(word);
      if (special == 0) {
        at += Long.BYTES;
        continue;
      }
      at += ByteWords.first(special);
      if (bytes[at] == '"') {
        return at + 1;
      }
      int length =
          bytes[at] == '\\'
              ? escapeLength(bytes, at)
              : Utf8.sequenceLength(bytes, at, bytes.length);
      if (length == 0) {
        return STOP;
      }
      at += length;
    }
  }

  /** 0 if JSON has no such escape. */
  private int escapeLength(byte[] bytes, int backslash) {
    wasEscaped = true;
    if (bytes[backslash + 1] != 'u') {
      return "\"\\/bfnrt".indexOf(bytes[backslash + 1]) < 0 ? 0 : 2;
    }
    for (int at = backslash + 2; at < backslash + 6; at++) {
      if (!HexFormat.isHexDigit(bytes[at])) {
        return 0;
      }
    }
    return 6;
  }

  private static int afterNumber(byte[] bytes, int start) {
    int first = bytes[start] == '-' ? start + 1 : start;
    int at = afterDigits(bytes, first);
    if (at == first || (bytes[first] == '0' && at > first + 1)) {
      return STOP;
    }
    if (bytes[at] == '.' && isDigit(bytes[at + 1])) {
      at = afterDigits(bytes, at + 1);
    }
    if (bytes[at] == 'e' || bytes[at] == 'E') {
      int exponent = bytes[at + 1] == '-' || bytes[at + 1] == '+' ? at + 2 : at + 1;
      at = afterDigits(bytes, exponent);
      if (at == exponent || at > exponent + 2) {
        return STOP;
      }
    }
    return at - start > LONGEST_NUMBER ? STOP : at;
  }

  private static int afterDigits(byte[] bytes, int start) {
    int at = start;
    while (isDigit(bytes[at])) {
      at++;
    }
    return at;
  }

  private static boolean isDigit(byte next) {
    return next >= '0' && next <= '9';
  }

  private static int afterSpace(byte[] bytes, int start) {
    int at = start;
    while (bytes[at] == ' ' || bytes[at] == '\t') {
      at++;
    }
    return at;
  }
}
