package dev.shardlab.segment;

import com.carrotsearch.hppc.IntArrayList;
import dev.shardlab.column.Blobs;
import dev.shardlab.column.Column;
import dev.shardlab.fielddata.FieldDataCache;
import dev.shardlab.mapping.MetaFields;
import dev.shardlab.memory.IncrementalBuild;
import dev.shardlab.memory.SearchBudget;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.FixedBitSet;
import org.jspecify.annotations.Nullable;

/**
 * Documents as columns. Immutable, safe to share, and equal only to itself, so that it can key a
 * cache. As in Lucene, nested documents sit just before their parent, in the order of the source.
 */
public final class Segment {
  private static final FieldDataCache.Key<IdTable> ID_TABLE =
      new FieldDataCache.Key<>(IdTable::sizeInBytes);

  private final int docCount;
  private final Set<String> paths;
  private final Function<String, Column> loader;
  private final Blobs ids;
  private final Blobs sources;
  private final @Nullable FixedBitSet roots;
  private final Map<String, Column> columns = new ConcurrentHashMap<>();
  private final Map<String, FixedBitSet> nested = new HashMap<>();
  private final FieldDataCache cache;

  /** The segment that this one was gathered from, and shares its dictionaries with. */
  private final @Nullable Segment origin;

  Segment(
      int docCount, Set<String> paths, Function<String, Column> loader, Blobs ids, Blobs sources) {
    this(docCount, paths, loader, ids, sources, null);
  }

  private Segment(
      int docCount,
      Set<String> paths,
      Function<String, Column> loader,
      Blobs ids,
      Blobs sources,
      @Nullable Segment origin) {
    this.origin = origin;
    this.docCount = docCount;
    this.paths = paths;
    this.loader = loader;
    this.ids = ids;
    this.sources = sources;
    this.cache = new FieldDataCache(docCount);
    this.roots =
        paths.contains(MetaFields.NESTED_PATH)
            ? findLevels(loader.apply(MetaFields.NESTED_PATH))
            : null;
  }

  /**
   * Flat documents made straight from columns, with no source. Their ids count up from {@code
   * firstId}. The columns must be encoded as the mapping's fields say.
   */
  public static Segment of(int docCount, Map<String, Column> columns, long firstId) {
    return of(docCount, columns, doc -> new BytesRef(Long.toString(firstId + doc)), Blobs.NONE);
  }

  static Segment of(int docCount, Map<String, Column> columns, Blobs ids, Blobs sources) {
    Map<String, Column> copy = Map.copyOf(columns);
    Column empty = Column.empty(docCount);
    return new Segment(
        docCount, copy.keySet(), path -> copy.getOrDefault(path, empty), ids, sources);
  }

  /** Nested and deleted documents included. */
  public int docCount() {
    return docCount;
  }

  /** What was indexed at a field's own path; an empty column if nothing was. */
  public Column column(String path) {
    return paths.contains(path) ? columns.computeIfAbsent(path, loader) : Column.empty(docCount);
  }

  /** The top-level documents, or null if there are no others. Do not modify. */
  public @Nullable FixedBitSet roots() {
    return roots;
  }

  /** The same as a list, which is made anew. */
  public int @Nullable [] rootDocs() {
    return roots == null ? null : IntStream.range(0, docCount).filter(roots::get).toArray();
  }

  /** The top-level document that holds this one, which may be itself. */
  public int rootOf(int doc) {
    return roots == null || roots.get(doc) ? doc : roots.nextSetBit(doc);
  }

  /** The first of a top-level document's nested documents, or itself if it has none. */
  public int firstOf(int root) {
    return roots == null || root == 0 ? root : roots.prevSetBit(root - 1) + 1;
  }

  /** The nested documents at this path, or null if there are none. Do not modify. */
  public @Nullable FixedBitSet nested(String path) {
    return nested.get(path);
  }

  /** For a nested document this is its root's, as are its routing, versions and source. */
  public String id(int doc) {
    return ids.get(rootOf(doc)).utf8ToString();
  }

  public @Nullable String routing(int doc) {
    List<String> routing =
        paths.contains(MetaFields.ROUTING) ? terms(MetaFields.ROUTING, rootOf(doc)) : List.of();
    return routing.isEmpty() ? null : routing.get(0);
  }

  public StoredDocument document(int root) {
    return new StoredDocument(
        id(root),
        routing(root),
        version(root),
        seqNo(root),
        primaryTerm(root),
        source(root),
        terms(MetaFields.IGNORED, root));
  }

  private List<String> terms(String path, int doc) {
    Column column = column(path);
    return IntStream.range(column.start(doc), column.end(doc))
        .mapToObj(index -> column.dictionary().term((int) column.value(index)).utf8ToString())
        .toList();
  }

  public long version(int doc) {
    return number(MetaFields.VERSION, doc, 1);
  }

  public long seqNo(int doc) {
    return number(MetaFields.SEQ_NO, doc, doc);
  }

  public long primaryTerm(int doc) {
    return number(MetaFields.PRIMARY_TERM, doc, 1);
  }

  /** The document's JSON as it was sent, or null if the index keeps none. */
  public byte @Nullable [] source(int doc) {
    return sources.copy(rootOf(doc));
  }

  /** The top-level document with this id, deleted or not, or -1. Of several, the last written. */
  public int find(String id, SearchBudget budget) {
    BytesRef bytes = new BytesRef(id);
    return idTable(budget).find(bytes, IdTable.hash(bytes));
  }

  /** What searches have built from this segment. */
  public FieldDataCache cache() {
    return cache;
  }

  /**
   * A segment of these top-level documents in this order, each with its nested ones. It is a view:
   * a column is gathered only when it is first read, so a new layout costs only what it uses.
   */
  public Segment gather(int[] rootDocs) {
    int[] docs = withNested(rootDocs);
    return new Segment(
        docs.length,
        paths,
        path -> column(path).gather(docs),
        new Blobs.Reordered(ids, docs),
        new Blobs.Reordered(sources, docs),
        origin());
  }

  /** The same documents under other ids, each asked for by its position and only when needed. */
  public Segment withIds(IntFunction<String> idAt) {
    int[] rootDocs = rootDocs();
    Blobs renamed =
        doc -> {
          int position = rootDocs == null ? doc : Arrays.binarySearch(rootDocs, doc);
          return new BytesRef(position < 0 ? "" : idAt.apply(position));
        };
    return new Segment(docCount, paths, this::column, renamed, sources);
  }

  /** The memory of its columns, ids and sources. */
  public long sizeInBytes() {
    long columnBytes = paths.stream().mapToLong(path -> column(path).sizeInBytes()).sum();
    return columnBytes + ids.sizeInBytes() + sources.sizeInBytes();
  }

  IdTable idTable(SearchBudget budget) {
    return cache
        .entry(MetaFields.ID, false)
        .get(
            ID_TABLE,
            budget,
            IdTable.bytesNeeded(docCount),
            () -> {
              IdTable table = new IdTable(ids, docCount);
              return IncrementalBuild.inBlocks(docCount, table::putAll, () -> table);
            });
  }

  int[] withNested(int[] rootDocs) {
    if (roots == null) {
      return rootDocs;
    }
    IntArrayList docs = new IntArrayList(rootDocs.length);
    for (int root : rootDocs) {
      for (int doc = firstOf(root); doc <= root; doc++) {
        docs.add(doc);
      }
    }
    return docs.toArray();
  }

  /** Itself, unless it was gathered. */
  Segment origin() {
    return origin == null ? this : origin;
  }

  Set<String> paths() {
    return paths;
  }

  Blobs ids() {
    return ids;
  }

  Blobs sources() {
    return sources;
  }

  private long number(String path, int doc, long fallback) {
    Column column = column(path);
    int index = column.start(rootOf(doc));
    return index == column.end(rootOf(doc)) ? fallback : column.value(index);
  }

  /** Fills {@link #nested}, and returns the top-level documents. */
  private @Nullable FixedBitSet findLevels(Column nestedPaths) {
    if (nestedPaths.valueCount() == 0) {
      return null;
    }
    FixedBitSet[] levels = new FixedBitSet[nestedPaths.dictionary().size()];
    for (int ordinal = 0; ordinal < levels.length; ordinal++) {
      levels[ordinal] = new FixedBitSet(docCount);
      nested.put(nestedPaths.dictionary().term(ordinal).utf8ToString(), levels[ordinal]);
    }
    nestedPaths.forEachDistinct(0, docCount, (doc, index, path) -> levels[(int) path].set(doc));
    FixedBitSet roots = nestedPaths.present();
    roots.flip(0, roots.length());
    return roots;
  }
}
