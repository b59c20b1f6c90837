package dev.shardlab.segment;

import dev.shardlab.analysis.Tokens;
import dev.shardlab.column.Column;
import dev.shardlab.column.ColumnBuilder;
import dev.shardlab.column.Dictionary;
import dev.shardlab.mapping.Field;
import dev.shardlab.mapping.FieldType;
import dev.shardlab.mapping.Flattened;
import dev.shardlab.mapping.MetaFields;
import dev.shardlab.memory.IncrementalBuild;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;

/**
 * Where a field's column comes from. Most are stored. Those of analysed text, ids, constants and
 * the keys of a {@code flattened} field are built at first use.
 *
 * @param id equal wherever the column is, and so its subject in a {@link FieldDataCache}
 * @param builder null for a stored column
 */
record DocValues(
    Object id, boolean adHoc, @Nullable Function<Segment, IncrementalBuild<Column>> builder) {
  /** Analysing one document can take as long as a block of others. */
  private static final int ANALYSED_DOCS_PER_STEP = 16;

  static DocValues of(Field field, String indexName) {
    String path = field.path();
    Field container = field.container();
    if (field.type() instanceof FieldType.Text text) {
      return new DocValues(
          List.of(path, text.fielddataFilter()),
          false,
          segment -> analyse(segment, field, text.fielddataFilter()));
    } else if (field.type() instanceof FieldType.Constant constant && constant.value() != null) {
      return constant(path, constant.value());
    } else if (container != null) {
      return new DocValues(path, true, segment -> flattenedKey(segment, container, path));
    } else if (path.equals(MetaFields.INDEX)) {
      return constant(path, indexName);
    } else if (path.equals(MetaFields.ID)) {
      return new DocValues(
          path, false, segment -> terms(segment, doc -> segment.ids().get(segment.rootOf(doc))));
    }
    return new DocValues(path, false, null);
  }

  static DocValues indexed(Field field, String indexName) {
    return field.type() instanceof FieldType.Text
        ? new DocValues(field.path(), false, null)
        : of(field, indexName);
  }

  private static DocValues constant(String path, String value) {
    BytesRef term = new BytesRef(value);
    return new DocValues(List.of(path, value), false, segment -> terms(segment, doc -> term));
  }

  private static IncrementalBuild<Column> terms(Segment segment, IntFunction<BytesRef> termOf) {
    ColumnBuilder column = new ColumnBuilder();
    return IncrementalBuild.inBlocks(
        segment.docCount(),
        (from, to) -> IntStream.range(from, to).forEach(doc -> column.add(doc, termOf.apply(doc))),
        () -> column.build(segment.docCount()));
  }

  /** The pairs of one key share a prefix, and so are one range of ordinals. */
  private static IncrementalBuild<Column> flattenedKey(
      Segment segment, Field container, String path) {
    Column pairs = segment.column(Flattened.pairs(container).path());
    BytesRef prefix = Flattened.pair(path.substring(container.path().length() + 1), "");
    BytesRef afterPrefix = BytesRef.deepCopyOf(prefix);
    afterPrefix.bytes[prefix.length - 1]++;
    int first = pairs.dictionary().countBefore(prefix);
    int size = pairs.dictionary().countBefore(afterPrefix) - first;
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

  private static IncrementalBuild<Column> analyse(
      Segment segment, Field field, FieldType.FrequencyFilter filter) {
    Column texts = segment.column(field.path());
    Analyzer analyzer = field.indexAnalyzer();
    ColumnBuilder terms = new ColumnBuilder();
    Column.ValueVisitor add =
        (doc, index, text) ->
            Tokens.forEach(
                analyzer,
                texts.dictionary().term((int) text).utf8ToString(),
                term -> terms.add(doc, term));
    return new IncrementalBuild<>(
        texts.docCount(),
        ANALYSED_DOCS_PER_STEP,
        (from, to) -> texts.forEachDistinct(from, to, add),
        () -> filter(terms.build(texts.docCount()), filter));
  }

  private static Column filter(Column terms, FieldType.FrequencyFilter filter) {
    int docCount = terms.present().cardinality();
    if ((filter.min() <= 0 && filter.max() >= Integer.MAX_VALUE)
        || docCount < filter.minSegmentSize()) {
      return terms;
    }
    int min = (int) (filter.min() > 1 ? filter.min() : docCount * filter.min());
    int max = (int) (filter.max() > 1 ? filter.max() : docCount * filter.max());
    int[] frequencies = new int[terms.dictionary().size()];
    terms.forEachDistinct(0, terms.docCount(), (doc, index, term) -> frequencies[(int) term]++);
    ColumnBuilder kept = new ColumnBuilder();
    terms.forEachDistinct(
        0,
        terms.docCount(),
        (doc, index, term) -> {
          if (frequencies[(int) term] >= min && frequencies[(int) term] <= max) {
            kept.add(doc, terms.dictionary().term((int) term));
          }
        });
    return kept.build(terms.docCount());
  }
}
