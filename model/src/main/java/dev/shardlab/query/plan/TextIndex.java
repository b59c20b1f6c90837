package dev.shardlab.query.plan;

import dev.shardlab.column.Column;
import dev.shardlab.engine.EngineException;
import dev.shardlab.field.Capability;
import dev.shardlab.field.TextSearch;
import dev.shardlab.fielddata.FieldData;
import dev.shardlab.fielddata.FieldDataCache;
import dev.shardlab.mapping.Field;
import dev.shardlab.memory.AllocationTracker;
import dev.shardlab.memory.IncrementalBuild;
import dev.shardlab.memory.MemoryBreaker;
import dev.shardlab.memory.SearchBudget;
import dev.shardlab.query.ShardContext;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.DelegatingAnalyzerWrapper;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.IndexableField;
import org.apache.lucene.index.IndexableFieldType;
import org.apache.lucene.index.LogDocMergePolicy;
import org.apache.lucene.index.MultiReader;
import org.apache.lucene.index.SerialMergeScheduler;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.similarities.BooleanSimilarity;
import org.apache.lucene.store.ByteBuffersDirectory;
import org.apache.lucene.util.IOSupplier;

/**
 * The postings of one field: for each segment a Lucene index in memory with the same document
 * numbers, built from the field's column when it is first needed.
 */
public final class TextIndex {
  private static final int BUFFER_MEGABYTES = 64;

  private static final int DOCS_PER_STEP = 16;
  private static final int CHARS_PER_CHECK = 1 << 16;

  /** What Lucene's buffer takes for a text of short words that are all new. */
  private static final int BYTES_PER_CHAR = 16;

  private static final FieldDataCache.Key<Built> INDEX =
      new FieldDataCache.Key<>(Built::sizeInBytes);

  private record Built(IndexReader reader, long sizeInBytes) {}

  private record Key(String path) {}

  private final Column column;
  private final Field field;
  private final IndexableFieldType type;
  private final IndexWriter writer;
  private final MemoryBreaker breaker;
  private long uncheckedChars;

  /** One build. If it is abandoned, its writer needs no closing, as it holds nothing but heap. */
  private TextIndex(Column column, Field field, MemoryBreaker breaker) {
    this.column = column;
    this.field = field;
    this.type = luceneType(field);
    IndexWriterConfig config =
        new IndexWriterConfig(spacingValues(field))
            .setRAMBufferSizeMB(BUFFER_MEGABYTES)
            .setUseCompoundFile(false)
            .setCommitOnClose(false)
            .setMergeScheduler(new SerialMergeScheduler());
    config.setMergePolicy(
        new LogDocMergePolicy()); // Merges neighbours only, which keeps the order.
    this.writer = inMemory(() -> new IndexWriter(new ByteBuffersDirectory(), config));
    this.breaker = breaker;
  }

  /** Has a leaf for each of the shard's segments, so its statistics are the shard's. */
  public static IndexSearcher searcher(ShardContext context, String path) {
    return context.queries().shared(new Key(path), IndexSearcher.class, () -> open(context, path));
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
    IndexSearcher searcher = new IndexSearcher(inMemory(() -> new MultiReader(leaves, false)));
    searcher.setQueryCache(null);
    if (field.textSearch().scoring() == TextSearch.Scoring.BOOLEAN) {
      searcher.setSimilarity(new BooleanSimilarity());
    }
    return searcher;
  }

  private static IncrementalBuild<Built> build(Column column, Field field, MemoryBreaker breaker) {
    TextIndex builder = new TextIndex(column, field, breaker);
    return new IncrementalBuild<>(
        column.docCount(), DOCS_PER_STEP, builder::add, () -> inMemory(builder::finish));
  }

  /** Lucene declares I/O errors that an index in memory never has. */
  static <T> T inMemory(IOSupplier<T> work) {
    try {
      return work.get();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void add(int from, int to) {
    for (int doc = from; doc < to; doc++) {
      List<IndexableField> values = new ArrayList<>();
      for (int index = column.start(doc); index < column.end(doc); index++) {
        String text = column.dictionary().term((int) column.value(index)).utf8ToString();
        uncheckedChars += text.length() + 1;
        values.add(new org.apache.lucene.document.Field(field.path(), text, type));
      }
      if (uncheckedChars > CHARS_PER_CHECK) {
        // The buffer's arrays grow by copying, and G1 may give each twice its size.
        breaker.admitRequest(uncheckedChars * BYTES_PER_CHAR + 2 * writer.ramBytesUsed());
        uncheckedChars = 0;
      }
      try {
        inMemory(() -> writer.addDocument(values));
      } catch (IllegalArgumentException e) {
        throw EngineException.illegalArgument(
            "cannot index [" + field.path() + "]: " + e.getMessage());
      }
    }
  }

  private Built finish() throws IOException {
    try (writer) {
      writer.commit();
      new AllocationTracker(breaker).add(fileBytes()); // A merge writes it all again.
      writer.forceMerge(1);
      writer.commit();
      return new Built(DirectoryReader.open(writer.getDirectory()), fileBytes());
    }
  }

  private long fileBytes() throws IOException {
    long bytes = 0;
    for (String file : writer.getDirectory().listAll()) {
      bytes += writer.getDirectory().fileLength(file);
    }
    return bytes;
  }

  private static org.apache.lucene.document.FieldType luceneType(Field field) {
    var type = new org.apache.lucene.document.FieldType();
    type.setOmitNorms(!field.textSearch().norms());
    type.setTokenized(field.supports(Capability.FULL_TEXT));
    type.setIndexOptions(field.textSearch().indexOptions());
    return type;
  }

  private static Analyzer spacingValues(Field field) {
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
