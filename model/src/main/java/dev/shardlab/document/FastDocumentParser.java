package dev.shardlab.document;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.shardlab.engine.EngineException;
import dev.shardlab.field.FieldValue;
import dev.shardlab.field.ValueSink;
import dev.shardlab.json.Json;
import dev.shardlab.json.JsonScanner;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;

/**
 * The fast path of {@link DocumentParser}, for valid documents whose fields are all mapped. It
 * expects fields in the order of the document before, and hands single unusual values to the
 * general parser. At anything else it gives up, and the general parser starts again and reports the
 * error.
 */
final class FastDocumentParser {
  /** Gives a field one value. */
  interface ValueWriter {
    void write(FieldTarget target, FieldValue value, Row row) throws IOException;
  }

  /** Reads the value that the parser is at. */
  interface GeneralReader {
    void value(PropertyTarget target, JsonParser json, Row row) throws IOException;
  }

  /** A name that documents have used in an object. */
  private static final class Member {
    final BytesRef name;
    final PropertyTarget target;

    final Map<BytesRef, Member> children = new HashMap<>();
    @Nullable Member firstChild;
    @Nullable Member next;
    long lastObject;

    Member(BytesRef name, PropertyTarget target) {
      this.name = name;
      this.target = target;
    }
  }

  private final JsonScanner json = new JsonScanner();
  private final ObjectTarget root;
  private final Member top;
  private final ParsedDocument document;
  private final FieldValue scalar = new FieldValue();
  private final ValueWriter writer;
  private final GeneralReader general;

  /** Numbers the objects, so that a member knows when it is repeated in one. */
  private long objects;

  FastDocumentParser(
      ObjectTarget root, ParsedDocument document, ValueWriter writer, GeneralReader general) {
    this.root = root;
    this.top = new Member(new BytesRef(), root);
    this.document = document;
    this.writer = writer;
    this.general = general;
  }

  /** Whether the document now holds the whole source. */
  boolean read(String id, BytesRef source) {
    json.start(source);
    try {
      return root.property().enabled()
          && json.take('{')
          && object(top, root, document.start(id), 1)
          && json.atEnd();
    } catch (IOException | ParsingFailure | EngineException | ValueSink.Rejected e) {
      return false;
    } finally {
      json.start(top.name); // The source is a slice of a bulk body, which must not be held on to.
    }
  }

  private boolean object(Member parent, ObjectTarget object, Row outer, int depth)
      throws IOException {
    Row row = document.enter(object.property(), outer);
    long number = ++objects;
    for (Member previous = null; !json.take('}'); ) {
      if (previous != null && !json.take(',')) {
        return false;
      }
      Member member = previous == null ? parent.firstChild : previous.next;
      if (member == null || !json.takeString(member.name)) {
        member = json.takeString() ? lookUp(parent, object, previous) : null;
      }
      if (member == null || !json.take(':') || member.lastObject == number) {
        return false;
      }
      member.lastObject = number;
      if (!values(member, row, depth)) {
        return false;
      }
      previous = member;
    }
    document.leave(object.property(), row);
    return true;
  }

  /** Finds the member that the token names, and remembers that it followed {@code previous}. */
  private @Nullable Member lookUp(Member parent, ObjectTarget object, @Nullable Member previous) {
    Member member = parent.children.get(json.token());
    if (member == null) {
      PropertyTarget target = object.child(json.token().utf8ToString());
      if (target == null) {
        return null;
      }
      member = new Member(BytesRef.deepCopyOf(json.token()), target);
      parent.children.put(member.name, member);
    }
    if (previous == null) {
      parent.firstChild = member;
    } else {
      previous.next = member;
    }
    return member;
  }

  /** One value, or an array of them. */
  private boolean values(Member member, Row row, int depth) throws IOException {
    boolean arrayIsValue = member.target instanceof FieldTarget field && field.takesArrays();
    boolean array = !arrayIsValue && json.take('[');
    if (array && json.take(']')) {
      return true;
    }
    do {
      if (!value(member, row, array ? depth + 1 : depth)) {
        return false;
      }
    } while (array && json.take(','));
    return !array || json.take(']');
  }

  private boolean value(Member member, Row row, int depth) throws IOException {
    boolean quoted = json.takeString();
    if (quoted || json.takeWord()) {
      BytesRef token = json.token();
      JsonToken kind = quoted ? JsonToken.VALUE_STRING : json.kindOfWord();
      if (kind != null && member.target instanceof FieldTarget field) {
        writer.write(field, scalar.set(kind, token), row);
        return true;
      }
      int quote = quoted ? 1 : 0;
      BytesRef whole = new BytesRef(token.bytes, token.offset - quote, token.length + 2 * quote);
      return readGenerally(member, whole, row) == whole.length;
    }
    if (member.target instanceof ObjectTarget object
        && object.property().enabled()
        && json.take('{')) {
      return object(member, object, row, depth + 1);
    }
    BytesRef rest = json.rest();
    boolean string = rest.length > 0 && rest.bytes[rest.offset] == '"';
    boolean structure = json.take('{') || json.take('[');
    if (!string && !structure) {
      return false;
    }
    int length = readGenerally(member, rest, row);
    json.move(structure ? length - 1 : length);
    // The parser counted its depth from here, and each level takes two bytes.
    return length > 0 && (string || depth + length / 2 < Json.MAX_DEPTH);
  }

  /** Reads the value that the text starts with. Returns its length, or -1 if it is not UTF-8. */
  private int readGenerally(Member member, BytesRef text, Row row) throws IOException {
    try (JsonParser parser = Json.FACTORY.createParser(text.bytes, text.offset, text.length)) {
      parser.nextToken();
      general.value(member.target, parser, row);
      parser.finishToken();
      return (int) parser.currentLocation().getByteOffset();
    }
  }
}
