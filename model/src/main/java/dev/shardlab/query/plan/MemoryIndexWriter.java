package dev.shardlab.query.plan;

import dev.shardlab.column.Column;
import dev.shardlab.engine.EngineException;
import dev.shardlab.memory.AllocationTracker;
import dev.shardlab.memory.IncrementalBuild;
import dev.shardlab.memory.MemoryBreaker;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.codecs.Codec;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.IndexableField;
import org.apache.lucene.index.LogDocMergePolicy;
import org.apache.lucene.index.SerialMergeScheduler;
import org.apache.lucene.store.ByteBuffersDirectory;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;

/** Makes a Lucene index in memory of one column, with the same document numbers. */
public final class MemoryIndexWriter {
  private static final int BUFFER_MEGABYTES = 64;
  private static final int DOCS_PER_STEP = 16;
  private static final int BYTES_PER_CHECK = 1 << 16;

  /** What Lucene's buffer takes for a text of short words that are all new. */
  private static final int BUFFERED_PER_BYTE = 16;

  public record Built(IndexReader reader, long sizeInBytes) {}

  /** Makes the field for one of a document's terms, or null to leave it out. */
  public interface TermField {
    @Nullable IndexableField of(int doc, BytesRef term);
  }

  private final Column column;
  private final TermField toField;
  private final IndexWriter writer;
  private final MemoryBreaker breaker;
  private long uncheckedBytes;

  /** One build. If it is abandoned, its writer needs no closing, as it holds nothing but heap. */
  private MemoryIndexWriter(
      Column column, Analyzer analyzer, Codec codec, MemoryBreaker breaker, TermField toField) {
    this.column = column;
    this.toField = toField;
    IndexWriterConfig config =
        new IndexWriterConfig(analyzer)
            .setRAMBufferSizeMB(BUFFER_MEGABYTES)
            .setCodec(codec)
            .setUseCompoundFile(false)
            .setCommitOnClose(false)
            .setMergeScheduler(new SerialMergeScheduler());
    config.setMergePolicy(
        new LogDocMergePolicy()); // Merges neighbours only, which keeps the order.
    this.writer = TextIndex.inMemory(() -> new IndexWriter(new ByteBuffersDirectory(), config));
    this.breaker = breaker;
  }

  /** {@code toField} is given each of the column's terms. */
  public static IncrementalBuild<Built> build(
      Column column,
      Analyzer analyzer,
      MemoryBreaker breaker,
      Function<BytesRef, IndexableField> toField) {
    return build(column, analyzer, Codec.getDefault(), breaker, (doc, term) -> toField.apply(term));
  }

  public static IncrementalBuild<Built> build(
      Column column, Analyzer analyzer, Codec codec, MemoryBreaker breaker, TermField toField) {
    MemoryIndexWriter builder = new MemoryIndexWriter(column, analyzer, codec, breaker, toField);
    return new IncrementalBuild<>(
        column.docCount(), DOCS_PER_STEP, builder::add, () -> TextIndex.inMemory(builder::finish));
  }

  private void add(int from, int to) {
    for (int doc = from; doc < to; doc++) {
      List<IndexableField> values = new ArrayList<>();
      for (int index = column.start(doc); index < column.end(doc); index++) {
        BytesRef term = column.dictionary().term((int) column.value(index));
        uncheckedBytes += term.length + 1;
        IndexableField field = toField.of(doc, term);
        if (field != null) {
          values.add(field);
        }
      }
      if (uncheckedBytes > BYTES_PER_CHECK) {
        // The buffer's arrays grow by copying, and G1 may give each twice its size.
        breaker.admitRequest(uncheckedBytes * BUFFERED_PER_BYTE + 2 * writer.ramBytesUsed());
        uncheckedBytes = 0;
      }
      try {
        TextIndex.inMemory(() -> writer.addDocument(values));
      } catch (IllegalArgumentException e) {
        throw EngineException.illegalArgument(
            "cannot index [" + values.get(0).name() + "]: " + e.getMessage());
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
}
