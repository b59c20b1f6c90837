package dev.shardlab.query.geo;

import dev.shardlab.column.Column;
import dev.shardlab.field.TextSearch;
import dev.shardlab.fielddata.FieldData;
import dev.shardlab.fielddata.FieldDataCache;
import dev.shardlab.memory.IncrementalBuild;
import dev.shardlab.memory.MemoryBreaker;
import dev.shardlab.query.plan.ColumnPlan;
import dev.shardlab.query.plan.MemoryIndexWriter;
import dev.shardlab.query.plan.TextIndex;
import java.util.List;
import org.apache.lucene.document.LatLonShape;
import org.apache.lucene.document.ShapeField;
import org.apache.lucene.geo.LatLonGeometry;
import org.apache.lucene.search.DocIdSetIterator;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.ScoreMode;
import org.apache.lucene.search.Scorer;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.FixedBitSet;

/** Lucene's query for shapes, on an index of a segment's triangles that is built at first use. */
record ShapePlan(String path, ShapeField.QueryRelation relation, List<LatLonGeometry> geometries)
    implements ColumnPlan {
  private static final FieldDataCache.Key<MemoryIndexWriter.Built> INDEX =
      new FieldDataCache.Key<>(MemoryIndexWriter.Built::sizeInBytes);

  private static final org.apache.lucene.document.FieldType TRIANGLES =
      new org.apache.lucene.document.FieldType();

  static {
    // A triangle's bounding box is indexed, and three more numbers restore its corners.
    TRIANGLES.setDimensions(7, 4, Integer.BYTES);
    TRIANGLES.freeze();
  }

  static ShapePlan intersecting(String path, LatLonGeometry geometry) {
    return new ShapePlan(path, ShapeField.QueryRelation.INTERSECTS, List.of(geometry));
  }

  @Override
  public FixedBitSet docs(FieldData data) {
    Column column = data.column();
    FixedBitSet docs = new FixedBitSet(column.docCount());
    if (column.valueCount() == 0) {
      return docs;
    }
    IndexSearcher searcher =
        new IndexSearcher(
            data.cached()
                .get(
                    INDEX,
                    data.budget(),
                    2 * column.sizeInBytes(),
                    () -> build(column, data.budget().breaker()))
                .reader());
    searcher.setQueryCache(null);
    return TextIndex.inMemory(
        () -> {
          var query =
              searcher.rewrite(
                  LatLonShape.newGeometryQuery(
                      path, relation, geometries.toArray(LatLonGeometry[]::new)));
          Scorer scorer =
              searcher
                  .createWeight(query, ScoreMode.COMPLETE_NO_SCORES, 1)
                  .scorer(searcher.getLeafContexts().get(0));
          docs.or(scorer == null ? DocIdSetIterator.empty() : scorer.iterator());
          return docs;
        });
  }

  @Override
  public int usesBeforeCaching() {
    return USES_IF_COSTLY;
  }

  private IncrementalBuild<MemoryIndexWriter.Built> build(Column column, MemoryBreaker breaker) {
    return MemoryIndexWriter.build(
        column,
        TextSearch.VERBATIM,
        breaker,
        triangle ->
            new org.apache.lucene.document.Field(path, BytesRef.deepCopyOf(triangle), TRIANGLES));
  }
}
