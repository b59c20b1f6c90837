package dev.shardlab.field.types;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.FloatNode;
import dev.shardlab.column.Encoding;
import dev.shardlab.engine.EngineException;
import dev.shardlab.field.Capability;
import dev.shardlab.field.FieldValue;
import dev.shardlab.field.Parameters;
import dev.shardlab.field.ValueSink;
import dev.shardlab.format.ValueFormat;

/** {@code rank_feature}: one positive float, of which Lucene keeps nine significant bits. */
class RankFeatureType extends OpaqueType {
  private static final int KEPT_BITS = -1 << 15;

  private final boolean inverted;

  RankFeatureType(Parameters parameters) {
    super(parameters, Encoding.FLOAT);
    inverted = !parameters.get("positive_score_impact").flag(true);
    allow(Capability.RANK_FEATURE, Capability.SINGLE_VALUE);
    if (inverted) {
      allow(Capability.NEGATIVE_IMPACT);
    }
  }

  @Override
  public void parse(FieldValue value, ValueSink into) {
    into.add(encode(value));
  }

  @Override
  protected JsonNode fetch(FieldValue value) {
    return FloatNode.valueOf((float) ValueFormat.number(value.text()));
  }

  final int encode(FieldValue value) {
    float given = (float) ValueFormat.number(value.text());
    float feature = inverted ? 1 / given : given;
    if (!(Float.isFinite(feature) && feature >= Float.MIN_NORMAL)) {
      throw EngineException.illegalArgument(
          "featureValue must be a positive normal float, got: " + given);
    }
    return Float.floatToIntBits(feature) & KEPT_BITS;
  }
}
