package dev.shardlab.field.types;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.LongNode;
import com.fasterxml.jackson.databind.node.NullNode;
import dev.shardlab.analysis.TokenStreams;
import dev.shardlab.column.Encoding;
import dev.shardlab.field.FieldValue;
import dev.shardlab.field.Parameter;
import dev.shardlab.field.Parameters;
import dev.shardlab.field.ValueSink;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.analysis.tokenattributes.PositionIncrementAttribute;

/** {@code token_count}: an integer, the number of tokens that an analyzer makes of a text. */
final class TokenCountType extends WholeNumberType {
  private final String analyzer;
  private final boolean countsPositions;

  TokenCountType(Parameters parameters) {
    super(parameters, Integer.SIZE, Encoding.LONG);
    String name = parameters.get("analyzer").updatable().string();
    if (name == null) {
      throw Parameter.error("Analyzer must be set for field [" + path() + "] but wasn't.");
    }
    analyzer = parameters.requireAnalyzer(name);
    countsPositions = parameters.get("enable_position_increments").flag(true);
  }

  @Override
  long encode(FieldValue value) {
    if (value.isNullValue()) {
      return super.encode(value);
    }
    long[] count = {0};
    TokenStreams.walk(
        parameters.analysis().analyzer(analyzer),
        value.text(),
        token -> count[0] += countsPositions ? increment(token) : Math.min(1, increment(token)),
        end -> count[0] += countsPositions ? increment(end) : 0);
    return count[0];
  }

  @Override
  void store(FieldValue value, ValueSink into) {
    into.add(encode(value));
  }

  /** The engines give nothing for a count that has no doc values. */
  @Override
  protected JsonNode fetch(FieldValue value) {
    return hasDocValues() ? LongNode.valueOf(encode(value)) : NullNode.getInstance();
  }

  private static int increment(TokenStream token) {
    return token.addAttribute(PositionIncrementAttribute.class).getPositionIncrement();
  }
}
