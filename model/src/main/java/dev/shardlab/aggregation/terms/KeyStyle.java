package dev.shardlab.aggregation.terms;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.aggregation.values.Values;
import dev.shardlab.column.Encoding;
import dev.shardlab.engine.EngineException;
import dev.shardlab.format.ValueFormat;
import dev.shardlab.json.Json;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.lucene.util.BytesRef;

/**
 * What the keys in a partial are, and how they are shown. A key is a BytesRef, a Long or a Double,
 * or for a tuple a List of those.
 *
 * @param parts the styles of a tuple's parts
 */
public record KeyStyle(Kind kind, ValueFormat format, List<KeyStyle> parts) {
  static final KeyStyle UNMAPPED = new KeyStyle(Kind.UNMAPPED, new ValueFormat.Raw(), List.of());

  public enum Kind {
    UNMAPPED,
    STRING,
    LONG,
    UNSIGNED_LONG,
    DOUBLE,
    TUPLE
  }

  static KeyStyle of(Values values) {
    Encoding encoding = values.encoding();
    Kind kind;
    if (!values.isMapped()) {
      return UNMAPPED;
    } else if (encoding.hasDictionary()) {
      kind = Kind.STRING;
    } else if (encoding.isFloatingPoint()) {
      kind = Kind.DOUBLE;
    } else {
      kind = encoding.equals(Encoding.UNSIGNED_LONG) ? Kind.UNSIGNED_LONG : Kind.LONG;
    }
    return new KeyStyle(kind, values.format(), List.of());
  }

  static KeyStyle tuple(List<KeyStyle> parts) {
    return parts.contains(UNMAPPED)
        ? UNMAPPED
        : new KeyStyle(Kind.TUPLE, new ValueFormat.Raw(), parts);
  }

  /** The style for keys from two indices. Numbers of different kinds become doubles. */
  KeyStyle join(KeyStyle other) {
    if (kind == Kind.UNMAPPED || other.kind == Kind.UNMAPPED || equals(other)) {
      return kind == Kind.UNMAPPED ? other : this;
    }
    if (kind == Kind.TUPLE) {
      return tuple(
          IntStream.range(0, parts.size())
              .mapToObj(i -> parts.get(i).join(other.parts.get(i)))
              .toList());
    }
    if (kind == other.kind) {
      return this;
    }
    if (kind == Kind.STRING || other.kind == Kind.STRING) {
      throw EngineException.illegalArgument(
          "Merging/Reducing the aggregations failed because the field is a string in one index and a number in another");
    }
    return new KeyStyle(Kind.DOUBLE, kind == Kind.DOUBLE ? format : other.format, List.of());
  }

  /** A key of the style {@code from} as a key of this one, which was joined from it. */
  Object adopt(Object key, KeyStyle from) {
    if (key instanceof List<?> tuple) {
      return IntStream.range(0, parts.size())
          .mapToObj(i -> parts.get(i).adopt(tuple.get(i), from.parts.get(i)))
          .toList();
    }
    return kind == Kind.DOUBLE && key instanceof Long
        ? (Object) ((Number) from.plain(key)).doubleValue()
        : key;
  }

  public static int compare(Object left, Object right) {
    if (left instanceof BytesRef term) {
      return term.compareTo((BytesRef) right);
    }
    if (left instanceof Long number) {
      return number.compareTo((Long) right);
    }
    if (left instanceof List<?> tuple) {
      int order = 0;
      for (int i = 0; i < tuple.size() && order == 0; i++) {
        order = compare(tuple.get(i), ((List<?>) right).get(i));
      }
      return order;
    }
    return Double.compare((Double) left, (Double) right);
  }

  /** The letters by which {@code typed_keys} names this kind, as in {@code lterms}. */
  String prefix() {
    return switch (kind) {
      case LONG, UNSIGNED_LONG -> "l";
      case DOUBLE -> "d";
      case UNMAPPED, STRING, TUPLE -> "s";
    };
  }

  /** The key as a result holds it: a String, a Number, or a List of those. */
  Object plain(Object key) {
    return switch (kind) {
      case STRING -> format.format((BytesRef) key);
      case UNSIGNED_LONG -> ValueFormat.UnsignedLong.toBigInteger((Long) key);
      case TUPLE ->
          IntStream.range(0, parts.size()).mapToObj(i -> parts.get(i).plain(part(key, i))).toList();
      case UNMAPPED, LONG, DOUBLE -> key;
    };
  }

  String label(Object key) {
    return switch (kind) {
      case LONG, UNSIGNED_LONG -> format.format((long) (Long) key);
      case DOUBLE -> format.format((double) (Double) key);
      case TUPLE ->
          IntStream.range(0, parts.size())
              .mapToObj(i -> parts.get(i).label(part(key, i)))
              .collect(Collectors.joining("|"));
      case UNMAPPED, STRING -> format.format((BytesRef) key);
    };
  }

  /** A bucket's {@code key}, and its {@code key_as_string} where that says more. */
  ObjectNode fields(Object key, String label) {
    ObjectNode fields = Json.object();
    fields.set("key", node(key, label));
    return kind == Kind.TUPLE || (kind != Kind.STRING && !format.isRaw())
        ? fields.put("key_as_string", label)
        : fields;
  }

  private JsonNode node(Object key, String label) {
    JsonNodeFactory nodes = JsonNodeFactory.instance;
    return switch (kind) {
      case LONG -> nodes.numberNode((long) (Long) key);
      case UNSIGNED_LONG -> nodes.numberNode(ValueFormat.UnsignedLong.toBigInteger((Long) key));
      case DOUBLE -> nodes.numberNode((double) (Double) key);
      case UNMAPPED, STRING -> nodes.textNode(label);
      case TUPLE -> {
        ArrayNode array = Json.array();
        for (int i = 0; i < parts.size(); i++) {
          array.add(parts.get(i).nodeInTuple(part(key, i)));
        }
        yield array;
      }
    };
  }

  /** Inside a tuple, a date is shown formatted and a boolean as itself. */
  private JsonNode nodeInTuple(Object key) {
    return format.isRaw() ? node(key, label(key)) : format.typed(label(key));
  }

  private static Object part(Object tuple, int index) {
    return ((List<?>) tuple).get(index);
  }
}
