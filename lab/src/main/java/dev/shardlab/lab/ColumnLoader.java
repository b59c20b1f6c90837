package dev.shardlab.lab;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.column.Column;
import dev.shardlab.column.ColumnBuilder;
import dev.shardlab.document.DocumentParser;
import dev.shardlab.document.ParsedDocument;
import dev.shardlab.input.InputDocument;
import dev.shardlab.input.Progress;
import dev.shardlab.input.generate.GeneratedDataset;
import dev.shardlab.layout.JoinedDocuments;
import dev.shardlab.mapping.Mapping;
import dev.shardlab.segment.Segment;
import dev.shardlab.trial.Corpus;
import dev.shardlab.trial.LocalCorpus;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;

/**
 * Reads documents that have no ids straight into one segment. It spares what a shard keeps beside
 * the columns (ids, their table, versions), which for a few fields is most of the memory.
 */
final class ColumnLoader {
  private static final int BATCH_DOCUMENTS = 4_096;

  private final long expected;
  private final Executor background;
  private final Map<String, ColumnBuilder> columns = new HashMap<>();
  private Mapping mapping;
  private DocumentParser parser;
  private CompletableFuture<?> previous = CompletableFuture.completedFuture(0);
  private List<ObjectNode> batch = new ArrayList<>();
  private int roots;
  private int docCount;

  private ColumnLoader(Mapping mapping, long expected, Executor background) {
    this.mapping = mapping;
    this.parser = new DocumentParser(mapping);

    this.expected = expected;
    this.background = background;
  }

  /** The background turns one batch into columns while the next is made. */
  static Corpus load(
      String index,
      Mapping mapping,
      GeneratedDataset data,
      Executor background,
      Progress progress) {
    ColumnLoader loader = new ColumnLoader(mapping, data.documents(), background);
    data.forEach(loader::add, progress);
    loader.send();
    Lab.await(loader.previous);
    return new LocalCorpus(index, new JoinedDocuments(loader.mapping, loader.segment()));
  }

  private void add(InputDocument document) {
    batch.add(document.fields());
    if (batch.size() == BATCH_DOCUMENTS) {
      send();
    }
  }

  private void send() {
    Lab.await(previous);
    List<ObjectNode> documents = batch;
    previous = CompletableFuture.runAsync(() -> documents.forEach(this::write), background);
    batch = new ArrayList<>(BATCH_DOCUMENTS);
  }

  private void write(ObjectNode fields) {
    String id = Integer.toString(roots);
    ParsedDocument document = parser.parse(id, fields);
    for (JsonNode update; (update = document.mappingUpdate()) != null; ) {
      mapping = mapping.merge(update);
      parser = new DocumentParser(mapping);
      document = parser.parse(id, fields);
    }
    document.writeTo(columns, docCount);
    docCount = Math.addExact(docCount, document.nestedCount() + 1);
    if (++roots == BATCH_DOCUMENTS) {
      // Growing by halves would at its peak need two and a half times a column's memory.
      columns.values().forEach(column -> column.reserve((double) expected / roots));
    }
  }

  private Segment segment() {
    Map<String, Column> built = new HashMap<>();
    for (String path : List.copyOf(columns.keySet())) {
      built.put(path, Objects.requireNonNull(columns.remove(path)).build(docCount));
    }
    return Segment.of(docCount, built, 0).withIds(Integer::toString);
  }
}
