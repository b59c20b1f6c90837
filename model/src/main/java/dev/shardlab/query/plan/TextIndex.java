package dev.shardlab.query.plan;

import dev.shardlab.column.Column;
import dev.shardlab.engine.EngineException;
import dev.shardlab.mapping.Field;
import dev.shardlab.mapping.FieldType;
import dev.shardlab.memory.MemoryBreaker;
import dev.shardlab.memory.Meter;
import dev.shardlab.query.ShardContext;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.DelegatingAnalyzerWrapper;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexOptions;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.IndexableField;
import org.apache.lucene.index.LogDocMergePolicy;
import org.apache.lucene.index.MultiReader;
import org.apache.lucene.index.SerialMergeScheduler;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.similarities.BooleanSimilarity;
import org.apache.lucene.store.ByteBuffersDirectory;
import org.apache.lucene.store.Directory;

/**
 * The postings of one field: for each segment a Lucene index in memory with the same document
 * numbers, built from the field's column when it is first needed.
 */
public final class TextIndex {
  private static final int BUFFER_MEGABYTES = 64;

  private static final int LETTERS_A_LOOK = 1 << 16;

  /** What Lucene's buffer takes for a text of short words that are all new. */
  private static final int BYTES_A_LETTER = 16;

  private record Key(String path) {}

  private TextIndex() {}

  /** Has a leaf for each of the shard's segments, so its statistics are the shard's. */
  public static IndexSearcher searcher(ShardContext context, String path) {
    return context.shared(new Key(path), IndexSearcher.class, () -> open(context, path));
  }

  private static IndexSearcher open(ShardContext context, String path) {
    Field field = Objects.requireNonNull(context.field(path));
    IndexReader[] leaves =
        context.snapshot().segments().stream()
            .map(
                segment -> {
                  context.checkDeadline();
                  return segment.derived(new Key(path), () -> build(segment.column(path), field));
                })
            .toArray(IndexReader[]::new);
    try {
      IndexSearcher searcher = new IndexSearcher(new MultiReader(leaves, false));
      searcher.setQueryCache(null);
      if (field.hasBooleanSimilarity()) {
        searcher.setSimilarity(new BooleanSimilarity());
      }
      return searcher;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static IndexReader build(Column column, Field field) {
    IndexWriterConfig config =
        new IndexWriterConfig(spacingValues(field))
            .setRAMBufferSizeMB(BUFFER_MEGABYTES)
            .setUseCompoundFile(false)
            .setCommitOnClose(false)
            .setMergePolicy(
                new LogDocMergePolicy()) // Merges neighbours only, which keeps the order.
            .setMergeScheduler(new SerialMergeScheduler());
    Directory directory = new ByteBuffersDirectory();
    try (IndexWriter writer = new IndexWriter(directory, config)) {
      var type = luceneType(field);
      List<IndexableField> values = new ArrayList<>();
      long letters = 0;
      for (int doc = 0; doc < column.docCount(); doc++) {
        values.clear();
        for (int index = column.start(doc); index < column.end(doc); index++) {
          String text = column.dictionary().term((int) column.value(index)).utf8ToString();
          letters += text.length() + 1;
          values.add(new org.apache.lucene.document.Field(field.path(), text, type));
        }
        if (letters > LETTERS_A_LOOK) {
          // The buffer's arrays grow by copying, and G1 may give each twice its size.
          MemoryBreaker.HEAP.admitRequest(letters * BYTES_A_LETTER + 2 * writer.ramBytesUsed());
          letters = 0;
        }
        writer.addDocument(values);
      }
      writer.commit();
      long written = 0;
      for (String file : directory.listAll()) {
        written += directory.fileLength(file);
      }
      new Meter().add(written); // A merge writes it all again.
      writer.forceMerge(1);
      writer.commit();
      return DirectoryReader.open(directory);
    } catch (IllegalArgumentException e) {
      throw EngineException.illegalArgument(
          "cannot index [" + field.path() + "]: " + e.getMessage());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static org.apache.lucene.document.FieldType luceneType(Field field) {
    var type = new org.apache.lucene.document.FieldType();
    type.setOmitNorms(!field.hasNorms());
    type.setTokenized(field.type() instanceof FieldType.Text);
    type.setIndexOptions(
        field.type() instanceof FieldType.Text text ? indexOptions(text) : IndexOptions.DOCS);
    return type;
  }

  private static IndexOptions indexOptions(FieldType.Text text) {
    return switch (text.matchOnly() ? FieldType.IndexOptions.POSITIONS : text.indexOptions()) {
      case DOCS -> IndexOptions.DOCS;
      case FREQS -> IndexOptions.DOCS_AND_FREQS;
      case POSITIONS, OFFSETS -> IndexOptions.DOCS_AND_FREQS_AND_POSITIONS;
    };
  }

  private static Analyzer spacingValues(Field field) {
    Analyzer analyzer = field.indexAnalyzer();
    return new DelegatingAnalyzerWrapper(Analyzer.GLOBAL_REUSE_STRATEGY) {
      @Override
      protected Analyzer getWrappedAnalyzer(String name) {
        return analyzer;
      }

      @Override
      public int getPositionIncrementGap(String name) {
        return field.type() instanceof FieldType.Text text ? text.positionIncrementGap() : 0;
      }
    };
  }
}
