package dev.shardlab.segment;

import com.carrotsearch.hppc.IntObjectHashMap;
import com.carrotsearch.hppc.LongArrayList;
import dev.shardlab.column.Column;
import dev.shardlab.column.ColumnBuilder;
import dev.shardlab.column.PackedBlobs;
import dev.shardlab.document.ParsedDocument;
import dev.shardlab.mapping.MetaFields;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;

/** The documents written since the last segment was sealed. Gets see them, and searches do not. */
final class WriteBuffer implements DocLookup {
  /** A buffered value takes several times the memory of a sealed one, so a buffer is bounded. */
  static final int FULL_DOCS = 1 << 17;

  private static final int FULL_BYTES = 32 << 20;
  private static final BytesRef NOTHING = new BytesRef();

  private final Map<String, ColumnBuilder> columns = new HashMap<>();
  private final PackedBlobs ids = new PackedBlobs();
  private final CompressedBlobs sources = new CompressedBlobs();
  private final LongArrayList versions = new LongArrayList();
  private final LongArrayList seqNos = new LongArrayList();
  private final IntObjectHashMap<String> routings = new IntObjectHashMap<>();
  private final IntObjectHashMap<List<String>> ignored = new IntObjectHashMap<>();
  private final BitSet deletedRoots = new BitSet();
  private final long primaryTerm;
  private IdTable idTable = new IdTable(ids, 0);
  private int docCount;
  private long sourceBytes;

  WriteBuffer(long primaryTerm) {
    this.primaryTerm = primaryTerm;
  }

  boolean isEmpty() {
    return docCount == 0;
  }

  boolean isFull() {
    return docCount >= FULL_DOCS || sourceBytes >= FULL_BYTES;
  }

  void add(
      BytesRef id,
      int hash,
      @Nullable String routing,
      ParsedDocument document,
      BytesRef source,
      DocVersion stamp) {
    int root = docCount + document.nestedCount();
    if (!idTable.hasRoomFor(root)) {
      IdTable larger = new IdTable(ids, Math.max(root + 1, Math.min(root * 8, FULL_DOCS)));
      larger.putAll(0, docCount);
      idTable = larger;
    }
    document.writeTo(columns, docCount);
    while (docCount < root) {
      append(NOTHING, NOTHING, stamp);
    }
    append(id, source, stamp);
    idTable.put(id, hash, root);
    sourceBytes += source.length;
    if (!document.ignored().isEmpty()) {
      ignored.put(root, List.copyOf(document.ignored()));
    }
    if (routing != null) {
      routings.put(root, routing);
      columns
          .computeIfAbsent(MetaFields.ROUTING, path -> new ColumnBuilder())
          .add(root, new BytesRef(routing));
    }
  }

  /** The engines write a deleted document for each delete, which takes a place until a merge. */
  void addTombstone(DocVersion stamp) {
    deletedRoots.set(docCount);
    append(NOTHING, NOTHING, stamp);
  }

  /** Turns the buffer into a segment. It must not be used afterwards. */
  SegmentWithDeletes seal() {
    Map<String, Column> built = new HashMap<>();
    columns.forEach((path, column) -> built.put(path, column.build(docCount)));
    built.put(MetaFields.VERSION, column(versions.buffer));
    built.put(MetaFields.SEQ_NO, column(seqNos.buffer));
    if (primaryTerm != 1) {
      long[] terms = new long[docCount];
      Arrays.fill(terms, primaryTerm);
      built.put(MetaFields.PRIMARY_TERM, column(terms));
    }
    SegmentWithDeletes held =
        new SegmentWithDeletes(Segment.of(docCount, built, ids.trim(), sources.trim()), idTable);
    deletedRoots.stream().forEach(held::delete);
    return held;
  }

  @Override
  public int find(BytesRef id, int hash) {
    int root = idTable.find(id, hash);
    return root < 0 || deletedRoots.get(root) ? -1 : root;
  }

  @Override
  public DocVersion stamp(int root) {
    return new DocVersion(versions.get(root), seqNos.get(root), primaryTerm);
  }

  @Override
  public StoredDocument document(int root) {
    return new StoredDocument(
        ids.get(root).utf8ToString(),
        routings.get(root),
        versions.get(root),
        seqNos.get(root),
        primaryTerm,
        sources.copy(root),
        ignored.getOrDefault(root, List.of()));
  }

  @Override
  public void delete(int root) {
    deletedRoots.set(root);
  }

  private void append(BytesRef id, BytesRef source, DocVersion stamp) {
    ids.add(id);
    sources.add(source);
    versions.add(stamp.version());
    seqNos.add(stamp.seqNo());
    docCount++;
  }

  private Column column(long[] values) {
    ColumnBuilder column = new ColumnBuilder();
    for (int doc = 0; doc < docCount; doc++) {
      column.add(doc, values[doc]);
    }
    return column.build(docCount);
  }
}
