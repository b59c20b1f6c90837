package dev.shardlab.query.percolate;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.column.Column;
import dev.shardlab.column.Dictionary;
import dev.shardlab.fielddata.FieldDataCache;
import dev.shardlab.json.Json;
import dev.shardlab.mapping.Field;
import dev.shardlab.mapping.Mapping;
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
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.lucene.index.Term;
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
  private record Parsed(Stored[] queries, long sizeInBytes) {}

  /** {@code required} are as {@link RequiredTerms#of} gives them. */
  private record Stored(Query query, @Nullable List<Term> required) {}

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
            documents, queries(segment)[(int) column.value(column.start(doc))].query(), null);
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
    Map<Term, Boolean> occurring = new HashMap<>();
    for (int segment = 0; segment < context.reader().segmentCount(); segment++) {
      Column column = context.reader().indexed(segment, field).column();
      Scored matches = Scored.empty(column.docCount(), 0);
      Stored[] queries = queries(segment);
      for (int doc :
          DocSets.toArray(
              Objects.requireNonNull(
                  DocSets.both(column.present(), context.reader().snapshot().live(segment))))) {
        Stored stored = queries[(int) column.value(column.start(doc))];
        if (stored.required() == null
            || stored.required().stream()
                .anyMatch(
                    term ->
                        occurring.computeIfAbsent(
                            term, key -> RequiredTerms.occurs(key, documents)))) {
          slots(new ShardContext(documents, stored.query(), null)).stream()
              .map(Slot::score)
              .max(Float::compare)
              .ifPresent(best -> matches.add(doc, best));
        }
      }
      found.add(matches);
    }
    return found;
  }

  /** Kept for each mapping, since a field's search analyzer can change. */
  private Stored[] queries(int segment) {
    Dictionary all = context.reader().indexed(segment, field).column().dictionary();
    Mapping mapping = context.reader().mapping();
    long bytes = HEAP_PER_BYTE * all.sizeInBytes();
    return context
        .reader()
        .segment(segment)
        .cache()
        .entry(List.of(field.path(), mapping), true)
        .get(
            PARSED,
            context.budget(),
            bytes,
            () -> {
              Stored[] queries = new Stored[all.size()];
              return IncrementalBuild.inBlocks(
                  queries.length,
                  (from, to) -> {
                    ShardContext empty = StoredQueries.searchOfNothing(mapping);
                    for (int ordinal = from; ordinal < to; ordinal++) {
                      BytesRef json = all.term(ordinal);
                      Query query =
                          parser.parse(
                              Json.parse(json.bytes, json.offset, json.length), mapping.engine());
                      queries[ordinal] = new Stored(query, RequiredTerms.of(query, empty));
                    }
                  },
                  () -> new Parsed(queries, bytes));
            })
        .queries();
  }
}
