package dev.shardlab.hits.sort;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.column.GlobalOrdinals;
import dev.shardlab.format.ValueFormat;
import dev.shardlab.mapping.Field;
import dev.shardlab.query.ShardContext;
import java.util.List;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;

/**
 * The keys of a field of strings. They are the shard's ordinals, spread out so that the values of
 * {@code missing} and {@code search_after} both fit between two terms.
 */
final class TermKeyReader implements KeyReader {
  private static final long STEP = 4;

  private final FieldSort sort;
  private final FieldReader reader;
  private final GlobalOrdinals ordinals;
  private final ValueFormat format;
  private final @Nullable BytesRef missingTerm;
  private final long absent;

  TermKeyReader(
      FieldSort sort,
      ShardContext context,
      @Nullable Field field,
      FieldReader reader,
      ValueFormat format) {
    this.sort = sort;
    this.reader = reader;
    this.ordinals = field == null ? GlobalOrdinals.of(List.of()) : context.reader().ordinals(field);
    this.format = format;
    this.missingTerm = sort.missingIsValue() ? format.parseBytes(sort.missing()) : null;
    long extreme = sort.missingIsLeast() ? Long.MIN_VALUE : Long.MAX_VALUE;
    this.absent = missingTerm == null ? extreme : key(missingTerm);
  }

  @Override
  public long of(int segment, int doc) {
    int count = reader.read(segment, doc);
    return count == 0 ? absent : key(segment, sort.mode().of(reader.values(), count));
  }

  @Override
  public void read(int segment, int[] docs, int count, long[] into) {
    if (!reader.readOneEach(segment, docs, count, into)) {
      KeyReader.super.read(segment, docs, count, into);
      return;
    }

    for (int i = 0; i < count; i++) {
      into[i] = key(segment, into[i]);
    }
  }

  @Override
  public long @Nullable [] leastRanks(int segment, int blockSize) {
    return reader.leastRanks(segment, blockSize, sort, ordinal -> key(segment, ordinal), absent);
  }

  @Override
  public long parse(JsonNode value) {
    return value.isNull() ? absent : key(format.parseBytes(value.asText()));
  }

  @Override
  public SortValue value(long key) {
    BytesRef term = key == absent ? missingTerm : ordinals.dictionary().term((int) (key / STEP));
    return term == null
        ? SortValue.missing(sort.missingIsLeast())
        : SortValue.term(term, format.format(term));
  }

  private long key(int segment, long ordinal) {
    return STEP * ordinals.global(segment, (int) ordinal);
  }

  private long key(BytesRef term) {
    int found = ordinals.dictionary().find(term);
    if (found >= 0) {
      return STEP * found;
    }
    long gap = STEP * (-found - 1) - STEP / 2;
    return missingTerm == null ? gap : gap + Integer.signum(term.compareTo(missingTerm));
  }
}
