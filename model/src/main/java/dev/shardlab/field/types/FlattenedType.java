package dev.shardlab.field.types;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.column.Column;
import dev.shardlab.column.ColumnBuilder;
import dev.shardlab.column.Dictionary;
import dev.shardlab.engine.EngineException;
import dev.shardlab.field.Capability;
import dev.shardlab.field.DerivedValues;
import dev.shardlab.field.FieldType;
import dev.shardlab.field.FieldValue;
import dev.shardlab.field.Parameters;
import dev.shardlab.field.ValueSink;
import dev.shardlab.memory.IncrementalBuild;
import java.util.function.IntFunction;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;

/**
 * {@code flattened} and {@code flat_object}: an object whose every leaf is a keyword. The field's
 * own column has all the leaves. A second one has each leaf after its key, so that memory does not
 * grow with the number of keys.
 */
final class FlattenedType extends KeywordType {
  private static final char SEPARATOR = '\0';

  private final String pairsColumn;
  private final int depthLimit;

  FlattenedType(Parameters parameters) {
    super(parameters, Variant.FLATTENED);
    pairsColumn = path() + "." + SEPARATOR;
    depthLimit = parameters.get("depth_limit").updatable().count(20);
    allow(Capability.KEYS);
  }

  @Override
  public FieldType key(String key) {
    return new KeywordType(parameters.at(path() + "." + key), Variant.FLATTENED) {
      @Override
      public DerivedValues derivedValues() {
        return new DerivedValues(path(), true, segment -> leaves(segment.stored(pairsColumn), key));
      }
    };
  }

  @Override
  public void parse(FieldValue value, ValueSink into) {
    JsonNode object = value.tree();
    if (!object.isObject()) {
      throw EngineException.parsing("expected an object, but found " + object.getNodeType());
    }
    object.forEachEntry((key, child) -> parse(key, child, 1, into));
  }

  /** {@code null_value} applies to the leaves only. */
  @Override
  public @Nullable FieldValue nullValue() {
    return null;
  }

  @Override
  protected JsonNode fetch(FieldValue value) {
    return value.tree();
  }

  private void parse(String key, JsonNode value, int depth, ValueSink into) {
    if (depth > depthLimit) {
      throw EngineException.illegalArgument("the object is deeper than [depth_limit] allows");
    }
    JsonNode leaf = value.isNull() ? parameters.peek("null_value") : value;
    if (value.isObject()) {
      value.forEachEntry((name, child) -> parse(key + "." + name, child, depth + 1, into));
    } else if (value.isArray()) {
      value.forEach(element -> parse(key, element, depth, into));
    } else if (!leaf.isMissingNode() && leaf.asText().length() <= ignoreAbove()) {
      into.add(new BytesRef(leaf.asText()));
      into.add(pairsColumn, new BytesRef(key + SEPARATOR + leaf.asText()));
    }
  }

  /** The pairs of one key share a prefix, and so are one range of ordinals. */
  private static IncrementalBuild<Column> leaves(Column pairs, String key) {
    BytesRef prefix = new BytesRef(key + SEPARATOR);
    int first = pairs.dictionary().countBefore(prefix);
    int size = pairs.dictionary().countBefore(new BytesRef(key + (char) (SEPARATOR + 1))) - first;
    ColumnBuilder values = new ColumnBuilder();
    Column.ValueVisitor add =
        (doc, index, pair) -> {
          if (pair >= first && pair < first + size) {
            values.add(doc, pair - first);
          }
        };
    IntFunction<BytesRef> withoutKey =
        ordinal -> {
          BytesRef pair = pairs.dictionary().term(first + ordinal);
          return new BytesRef(pair.bytes, pair.offset + prefix.length, pair.length - prefix.length);
        };
    return IncrementalBuild.inBlocks(
        size == 0 ? 0 : pairs.docCount(),
        (from, to) -> pairs.forEachDistinct(from, to, add),
        () -> values.build(pairs.docCount(), Dictionary.of(size, withoutKey), false));
  }
}
