package dev.shardlab.field.types;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.column.Column;
import dev.shardlab.column.ColumnBuilder;
import dev.shardlab.engine.EngineException;
import dev.shardlab.field.Capability;
import dev.shardlab.field.DerivedValues;
import dev.shardlab.field.FieldType;
import dev.shardlab.field.FieldValue;
import dev.shardlab.field.Parameters;
import dev.shardlab.field.ValueSink;
import dev.shardlab.memory.IncrementalBuild;
import org.apache.lucene.util.BytesRef;

/**
 * {@code rank_features}: an object of features. Each is a term of its name, a zero byte and its
 * value.
 */
final class RankFeaturesType extends OpaqueType {
  private final RankFeatureType feature;

  RankFeaturesType(Parameters parameters) {
    super(parameters);
    feature = new RankFeatureType(parameters);
    allow(Capability.KEYS);
  }

  @Override
  public void parse(FieldValue value, ValueSink into) {
    JsonNode features = value.tree();
    if (!features.isObject()) {
      throw EngineException.illegalArgument("[rank_features] fields must be json objects");
    }
    features.forEachEntry(
        (name, number) -> {
          if (!number.isNull()) {
            into.add(new BytesRef(prefix(name) + feature.encode(FieldValue.of(number))));
          }
        });
  }

  @Override
  public FieldType key(String key) {
    String column = path();
    return new RankFeatureType(parameters.at(column + "." + key)) {
      @Override
      public DerivedValues derivedValues() {
        return new DerivedValues(path(), true, segment -> valuesOf(segment.stored(column), key));
      }
    };
  }

  private static String prefix(String name) {
    return name + '\0';
  }

  private static IncrementalBuild<Column> valuesOf(Column all, String name) {
    int first = all.dictionary().countBefore(new BytesRef(prefix(name)));
    int end = all.dictionary().countBefore(new BytesRef(name + '\1'));
    ColumnBuilder values = new ColumnBuilder();
    Column.ValueVisitor add =
        (doc, index, ordinal) -> {
          if (first <= ordinal && ordinal < end) {
            String term = all.dictionary().term((int) ordinal).utf8ToString();
            values.add(doc, Long.parseLong(term.substring(term.lastIndexOf('\0') + 1)));
          }
        };
    return IncrementalBuild.inBlocks(
        all.docCount(),
        (from, to) -> all.forEachDistinct(from, to, add),
        () -> values.build(all.docCount()));
  }
}
