package dev.shardlab.query.percolate;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.column.Column;
import dev.shardlab.column.Dictionary;
import dev.shardlab.fielddata.FieldData;
import dev.shardlab.fielddata.FieldDataCache;
import dev.shardlab.json.Json;
import dev.shardlab.mapping.Field;
import dev.shardlab.memory.IncrementalBuild;
import dev.shardlab.query.DocSets;
import dev.shardlab.query.Query;
import dev.shardlab.query.Scored;
import dev.shardlab.query.ShardContext;
import dev.shardlab.query.plan.ShardWidePlan;
import dev.shardlab.segment.ShardStore;
import dev.shardlab.segment.Snapshot;
import dev.shardlab.segment.WriteCondition;
import dev.shardlab.segment.WriteResult;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;

/**
 * Runs each of a shard's stored queries on a small index of the given documents. Each has its slot
 * as its id.
 */
public final class Percolation extends ShardWidePlan {
  /** About what a parsed query takes for each byte of its JSON. */
  private static final int HEAP_PER_BYTE = 8;

  private static final FieldDataCache.Key<Parsed> PARSED =
      new FieldDataCache.Key<>(Parsed::sizeInBytes);

  /** The queries of one segment, by ordinal. */
  private record Parsed(Query[] queries, long sizeInBytes) {}

  /** A given document that a stored query matches. */
  public record Slot(int number, int segment, int doc, float score) {}

  private final ShardContext context;
  private final Field field;
  private final StoredQueries parser;
  private final ShardContext documents;

  Percolation(ShardContext context, Field field, List<JsonNode> given, StoredQueries parser) {
    this.context = context;
    this.field = field;
    this.parser = parser;
    Snapshot shard = context.reader().snapshot();
    ShardStore store =
        new ShardStore(
            shard.indexName(), shard.shard(), shard.mapping(), InstantSource.fixed(Instant.EPOCH));
    for (int slot = 0; slot < given.size(); slot++) {
      context.budget().check();
      BytesRef source = new BytesRef(Json.bytes(given.get(slot)));
      String id = Integer.toString(slot);
      while (store.index(id, id, source, WriteCondition.NONE)
          instanceof WriteResult.NeedsMapping needed) {
        store.update(store.mapping().merge(needed.update()));
      }
    }
    this.documents = context.forPercolating(store.refresh());
  }

  /** The search of the given documents by the query that a hit holds, or null if it holds none. */
  public @Nullable ShardContext searchBy(int segment, int doc) {
    Column column = context.reader().indexed(segment, field).column();
    return column.start(doc) == column.end(doc)
        ? null
        : new ShardContext(
            documents, queries(segment)[(int) column.value(column.start(doc))], null);
  }

  /**
   * What a search from {@link #searchBy} matches, in the order in which the documents were given.
   */
  public static List<Slot> slots(ShardContext search) {
    List<Slot> slots = new ArrayList<>();
    for (int segment = 0; segment < search.reader().segmentCount(); segment++) {
      Scored scored = search.queries().scored(segment);
      for (int doc :
          DocSets.toArray(
              Objects.requireNonNull(
                  DocSets.both(scored.docs(), search.queries().visible(segment))))) {
        slots.add(
            new Slot(
                Integer.parseInt(search.reader().segment(segment).id(doc)),
                segment,
                doc,
                scored.score(doc)));
      }
    }
    slots.sort(Comparator.comparingInt(Slot::number));
    return slots;
  }

  /** The engines accept a boost, and do not apply it. */
  @Override
  public Scored scored(ShardContext shard, int segment, float boost) {
    return super.scored(shard, segment, 1);
  }

  @Override
  protected List<Scored> search() {
    List<Scored> found = new ArrayList<>();
    for (int segment = 0; segment < context.reader().segmentCount(); segment++) {
      Column column = context.reader().indexed(segment, field).column();
      Scored matches = Scored.empty(column.docCount(), 0);
      for (int doc :
          DocSets.toArray(
              Objects.requireNonNull(
                  DocSets.both(column.present(), context.reader().snapshot().live(segment))))) {
        slots(Objects.requireNonNull(searchBy(segment, doc))).stream()
            .map(Slot::score)
            .max(Float::compare)
            .ifPresent(best -> matches.add(doc, best));
      }
      found.add(matches);
    }
    return found;
  }

  private Query[] queries(int segment) {
    FieldData data = context.reader().indexed(segment, field);
    Dictionary stored = data.column().dictionary();
    long bytes = HEAP_PER_BYTE * stored.sizeInBytes();
    return data.cached()
        .get(
            PARSED,
            context.budget(),
            bytes,
            () -> {
              Query[] queries = new Query[stored.size()];
              return IncrementalBuild.inBlocks(
                  queries.length,
                  (from, to) -> {
                    for (int ordinal = from; ordinal < to; ordinal++) {
                      BytesRef json = stored.term(ordinal);
                      queries[ordinal] =
                          parser.parse(
                              Json.parse(json.bytes, json.offset, json.length), context.engine());
                    }
                  },
                  () -> new Parsed(queries, bytes));
            })
        .queries();
  }
}
