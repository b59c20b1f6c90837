package dev.shardlab.field.types;

import com.fasterxml.jackson.databind.node.BooleanNode;
import dev.shardlab.column.Encoding;
import dev.shardlab.engine.HitsTraits;
import dev.shardlab.engine.MappingTraits;
import dev.shardlab.engine.QueryTraits;
import dev.shardlab.field.Bounds;
import dev.shardlab.field.Capability;
import dev.shardlab.field.FieldType;
import dev.shardlab.field.FieldValue;
import dev.shardlab.field.Match;
import dev.shardlab.field.Parameters;
import dev.shardlab.field.Sorting;
import dev.shardlab.field.ValueType;
import dev.shardlab.format.ValueFormat;
import java.math.BigInteger;
import java.util.List;
import java.util.Set;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;

/** {@code boolean}: stored as 0 and 1, and scored as a term. */
final class BooleanType extends LongValuedType {
  private static final BytesRef TRUE = new BytesRef("true");
  private static final BytesRef FALSE = new BytesRef("false");

  BooleanType(Parameters parameters) {
    super(parameters, ValueType.BOOLEAN, Encoding.LONG);
    parameters.acceptCommon();
    if (engineHas(MappingTraits.LENIENT_BOOLEANS)) {
      parameters.acceptIgnoreMalformed();
    }
    parameters.acceptNullValue(value -> BooleanNode.valueOf(encodeText(value.text()) == 1));
    parameters.acceptDimension();
    allow(Capability.TERM_STATISTICS);
  }

  /** An empty string is false. */
  @Override
  long encode(FieldValue value) {
    BytesRef text = value.utf8();
    if (text.length == 0 || text.bytesEquals(FALSE)) {
      return 0;
    }
    return text.bytesEquals(TRUE) ? 1 : encodeText(value.text());
  }

  @Override
  BigInteger nearest(String end, boolean floor, Bounds bounds, Match.Context context) {
    return BigInteger.valueOf(encodeText(end));
  }

  @Override
  public Match termQuery(String value, Match.Context context) {
    return new Match.OneTerm(
        encodeText(value) == 1 ? Match.OneTerm.TRUE : Match.OneTerm.FALSE, isIndexed());
  }

  @Override
  public Match termsQuery(List<String> values, Match.Context context) {
    boolean single =
        engineHas(QueryTraits.SINGLE_BOOLEAN_IS_TERM_QUERY) && Set.copyOf(values).size() == 1;
    return single ? termQuery(values.get(0), context) : super.termsQuery(values, context);
  }

  @Override
  public Match rangeQuery(Bounds bounds, Match.Context context) {
    Match match = super.rangeQuery(bounds, context);
    return engineHas(QueryTraits.SINGLE_BOOLEAN_IS_TERM_QUERY)
            && match instanceof Match.LongsBetween range
            && Math.max(0, range.from()) == Math.min(1, range.to())
        ? termQuery(String.valueOf(range.to() >= 1), context)
        : match;
  }

  @Override
  public Sorting sorting(FieldType stored, @Nullable String pattern) {
    return engineHas(HitsTraits.BOOLEANS_SORT_IN_32_BITS)
        ? Sorting.integers(new ValueFormat.Raw())
        : new Sorting(Sorting.KeyKind.LONGS, format(null, null));
  }

  @Override
  public ScriptView scriptView() {
    return new ScriptView(Boolean.class, (stored, terms) -> stored != 0);
  }

  private static long encodeText(String text) {
    return new ValueFormat.Bool().parseLong(text, false, () -> 0);
  }
}
