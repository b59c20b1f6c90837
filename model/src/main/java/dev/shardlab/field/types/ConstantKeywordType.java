package dev.shardlab.field.types;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.shardlab.engine.EngineException;
import dev.shardlab.engine.TermsTraits;
import dev.shardlab.field.Capability;
import dev.shardlab.field.DerivedValues;
import dev.shardlab.field.FieldValue;
import dev.shardlab.field.Match;
import dev.shardlab.field.Parameters;
import dev.shardlab.field.ValueSink;
import java.util.List;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;

/** {@code constant_keyword}: one string for all documents, which the first of them may supply. */
final class ConstantKeywordType extends StringType {

  private final @Nullable String constant;

  ConstantKeywordType(Parameters parameters) {
    super(parameters);
    constant =
        parameters.get("value").updatableIf((before, after) -> before.isMissingNode()).string();
    allow(Capability.MIN_MAX_SORT);
    deny(Capability.COPY_TO);
    if (engineHas(TermsTraits.CONSTANT_KEYWORD_IS_INDEX_NAME)) {
      allow(Capability.AGGREGATED_AS_INDEX_NAME);
    }
  }

  @Override
  public void parse(FieldValue value, ValueSink into) {
    if (!value.text().equals(constant)) {
      throw EngineException.illegalArgument(
          "[constant_keyword] field [%s] only accepts the value [%s], but got [%s]"
              .formatted(path(), constant, value.text()));
    }
    into.add(value.utf8());
  }

  @Override
  public @Nullable String parameterAwaitingValue() {
    return constant == null ? "value" : null;
  }

  @Override
  public @Nullable DerivedValues derivedValues() {
    if (constant == null) {
      return null;
    }
    BytesRef term = new BytesRef(constant);
    return DerivedValues.oneTermEach(List.of(path(), constant), segment -> doc -> term);
  }

  @Override
  public Match termQuery(String value, Match.Context context) {
    return new Match.AllOrNone(value.equals(constant));
  }

  @Override
  public List<JsonNode> valuesToFetch(List<JsonNode> written) {
    return constant == null ? written : List.of(TextNode.valueOf(constant));
  }
}
