package dev.shardlab.query.score;

import com.carrotsearch.hppc.BitMixer;
import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.column.Column;
import dev.shardlab.column.Encoding;
import dev.shardlab.engine.EngineException;
import dev.shardlab.json.Options;
import dev.shardlab.mapping.Field;
import dev.shardlab.mapping.FieldRead;
import dev.shardlab.mapping.MetaFields;
import dev.shardlab.query.ShardContext;
import dev.shardlab.segment.Segment;
import dev.shardlab.segment.Snapshot;
import java.util.stream.Stream;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.StringHelper;
import org.jspecify.annotations.Nullable;

/**
 * {@code random_score}: a hash of a field's first value, or of the document's number.
 *
 * @param seed null for the time of the search
 */
public record RandomScore(@Nullable Integer seed, @Nullable String field) implements ScoreFunction {
  private static final int SCORE_BITS = 24;
  private static final int SHARD_BITS = 10;

  static RandomScore parse(Options options) {
    JsonNode seed = options.node("seed");
    if (seed == null) {
      return new RandomScore(null, options.string("field"));
    }
    if (!seed.isTextual() && !seed.isIntegralNumber()) {
      throw options.invalid("seed", "a whole number or a string");
    }
    int hashed =
        seed.isTextual()
            ? seed.asText().hashCode()
            : seed.isInt() ? seed.asInt() : Long.hashCode(seed.asLong());
    return new RandomScore(hashed, options.string("field", MetaFields.ID));
  }

  @Override
  public Stream<FieldRead> reads() {
    return Stream.ofNullable(field).map(name -> FieldRead.filter(name, FieldRead.Use.GROUP));
  }

  @Override
  public Bound bind(ShardContext context) {
    Snapshot shard = context.reader().snapshot();
    int salt = shard.indexName().hashCode() << SHARD_BITS | shard.shard();
    int salted = BitMixer.mix32((seed == null ? Long.hashCode(context.nowMillis()) : seed) ^ salt);
    if (field == null) {
      return (segment, query) -> {
        int base = shard.segments().stream().limit(segment).mapToInt(Segment::docCount).sum();
        return doc -> score(BitMixer.mix32((base + doc) ^ salted));
      };
    }
    Field mapped = context.reader().field(field);
    if (mapped == null) {
      throw EngineException.illegalArgument(
          "Field [" + field + "] is not mapped and cannot be used as a source of random numbers.");
    }
    mapped.requireDocValues();
    return (segment, query) -> {
      Column column = context.reader().docValues(segment, mapped);
      return doc ->
          score(
              column.start(doc) == column.end(doc)
                  ? salted
                  : StringHelper.murmurhash3_x86_32(first(column, doc, mapped.encoding()), salted));
    };
  }

  private static BytesRef first(Column column, int doc, Encoding encoding) {
    long value = column.value(column.start(doc));
    if (encoding.hasDictionary()) {
      return column.dictionary().term((int) value);
    }
    return new BytesRef(
        encoding.isFloatingPoint()
            ? Double.toString(encoding.toDouble(value))
            : Long.toString(value));
  }

  private static double score(int hash) {
    return (hash & ((1 << SCORE_BITS) - 1)) / (double) (1 << SCORE_BITS);
  }
}
