package dev.shardlab.query.plan;

import dev.shardlab.column.Column;
import dev.shardlab.field.Capability;
import dev.shardlab.field.TextSearch;
import dev.shardlab.fielddata.FieldData;
import dev.shardlab.fielddata.FieldDataCache;
import dev.shardlab.mapping.Field;
import dev.shardlab.memory.IncrementalBuild;
import dev.shardlab.memory.MemoryBreaker;
import dev.shardlab.memory.SearchBudget;
import dev.shardlab.query.ScoreStatistics;
import dev.shardlab.query.ShardContext;
import dev.shardlab.query.plan.MemoryIndexWriter.Built;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.DelegatingAnalyzerWrapper;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.IndexableFieldType;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.index.MultiReader;
import org.apache.lucene.index.ParallelLeafReader;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.CollectionStatistics;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.TermStatistics;
import org.apache.lucene.search.similarities.BooleanSimilarity;
import org.apache.lucene.util.IOSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The postings of one field: for each segment a Lucene index in memory with the same document
 * numbers, built from the field's column when it is first needed.
 */
public final class TextIndex {

  private static final FieldDataCache.Key<Built> INDEX =
      new FieldDataCache.Key<>(Built::sizeInBytes);

  private record Key(String path) {}

  private TextIndex() {}

  /** Has a leaf for each of the shard's segments, so its statistics are the shard's. */
  public static IndexSearcher searcher(ShardContext context, String path) {
    return context.queries().shared(new Key(path), IndexSearcher.class, () -> open(context, path));
  }

  /** The same with the postings of further fields beside them. */
  static IndexSearcher searcher(ShardContext context, String path, List<String> others) {
    IndexSearcher first = searcher(context, path);
    if (others.isEmpty()) {
      return first;
    }
    IndexReader[] leaves = new IndexReader[context.reader().segmentCount()];
    Arrays.setAll(
        leaves,
        segment -> {
          LeafReader[] fields =
              Stream.concat(Stream.of(path), others.stream())
                  .map(each -> searcher(context, each).getLeafContexts().get(segment).reader())
                  .toArray(LeafReader[]::new);
          return inMemory(() -> new ParallelLeafReader(false, fields));
        });
    IndexSearcher all = over(leaves, context);
    all.setQueryCache(null);
    all.setSimilarity(first.getSimilarity());
    return all;
  }

  private static IndexSearcher open(ShardContext context, String path) {
    Field field = Objects.requireNonNull(context.reader().field(path));
    IndexReader[] leaves = new IndexReader[context.reader().segmentCount()];
    SearchBudget budget = context.budget();
    for (int segment = 0; segment < leaves.length; segment++) {
      FieldData texts = context.reader().indexed(segment, field);
      Column column = texts.column();
      Supplier<IncrementalBuild<Built>> start = () -> build(column, field, budget.breaker());
      leaves[segment] = texts.cached().get(INDEX, budget, column.sizeInBytes(), start).reader();
    }
    IndexSearcher searcher = over(leaves, context);
    searcher.setQueryCache(null);
    if (field.textSearch().scoring() == TextSearch.Scoring.BOOLEAN) {
      searcher.setSimilarity(new BooleanSimilarity());
    } else if (field.textSearch().scoring() == TextSearch.Scoring.CONSTANT) {
      searcher.setSimilarity(new Bm25WithoutFrequencies());
    }
    return searcher;
  }

  /** It takes its statistics through the search's {@link ScoreStatistics}. */
  private static IndexSearcher over(IndexReader[] leaves, ShardContext context) {
    return new IndexSearcher(inMemory(() -> new MultiReader(leaves, false))) {
      @Override
      public TermStatistics termStatistics(Term term, int docs, long occurrences)
          throws IOException {
        return context
            .statistics()
            .ofTerm(term.field(), super.termStatistics(term, docs, occurrences));
      }

      @Override
      public @Nullable CollectionStatistics collectionStatistics(String name) throws IOException {
        CollectionStatistics own = super.collectionStatistics(name);
        return own == null ? null : context.statistics().ofField(own);
      }
    };
  }

  private static IncrementalBuild<Built> build(Column column, Field field, MemoryBreaker breaker) {
    IndexableFieldType type = luceneType(field);
    return MemoryIndexWriter.build(
        column,
        spacingValues(field),
        breaker,
        text -> new org.apache.lucene.document.Field(field.path(), text.utf8ToString(), type));
  }

  /** Lucene declares I/O errors that an index in memory never has. */
  public static <T> T inMemory(IOSupplier<T> work) {
    try {
      return work.get();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static org.apache.lucene.document.FieldType luceneType(Field field) {
    var type = new org.apache.lucene.document.FieldType();
    type.setOmitNorms(!field.textSearch().norms());
    type.setTokenized(field.supports(Capability.FULL_TEXT));
    type.setIndexOptions(field.textSearch().indexOptions());
    return type;
  }

  /** The field's index analyzer, with its gap between the values of an array. */
  public static Analyzer spacingValues(Field field) {
    Analyzer analyzer = field.textSearch().indexAnalyzer();
    return new DelegatingAnalyzerWrapper(Analyzer.GLOBAL_REUSE_STRATEGY) {
      @Override
      protected Analyzer getWrappedAnalyzer(String name) {
        return analyzer;
      }

      @Override
      public int getPositionIncrementGap(String name) {
        return field.textSearch().positionGap();
      }
    };
  }
}
