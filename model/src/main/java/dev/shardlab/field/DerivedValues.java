package dev.shardlab.field;

import dev.shardlab.column.Column;
import dev.shardlab.column.ColumnBuilder;
import dev.shardlab.memory.IncrementalBuild;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.lucene.util.BytesRef;

/**
 * Doc values that are built at first use instead of stored, such as fielddata.
 *
 * @param id the cache key: it must be equal only where the columns would be
 * @param adHoc whether requests can name any number of such columns, so that few are kept
 */
public record DerivedValues(
    Object id, boolean adHoc, Function<Source, IncrementalBuild<Column>> builder) {
  /** What a segment offers to build them from. */
  public interface Source {
    int docCount();

    /** The column that the documents wrote under this name. */
    Column stored(String column);

    /** A nested document has the id of its root. */
    BytesRef id(int doc);

    String indexName();
  }

  /** A column with one term for every document. */
  public static DerivedValues oneTermEach(
      Object id, Function<Source, IntFunction<BytesRef>> terms) {
    return new DerivedValues(
        id,
        false,
        segment -> {
          IntFunction<BytesRef> termOfDoc = terms.apply(segment);
          ColumnBuilder column = new ColumnBuilder();
          return IncrementalBuild.inBlocks(
              segment.docCount(),
              (from, to) ->
                  IntStream.range(from, to).forEach(doc -> column.add(doc, termOfDoc.apply(doc))),
              () -> column.build(segment.docCount()));
        });
  }
}
