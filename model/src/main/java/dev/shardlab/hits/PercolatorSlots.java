package dev.shardlab.hits;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.json.Json;
import dev.shardlab.query.ShardContext;
import dev.shardlab.query.percolate.PercolateQuery;
import dev.shardlab.query.percolate.Percolation;
import java.util.List;

/**
 * For a hit of a {@code percolate} query: which of the given documents its query matched, and their
 * highlights.
 */
final class PercolatorSlots {
  private static final String FIELD = "_percolator_document_slot";

  private final ShardContext context;
  private final FetchOptions projection;
  private final List<PercolateQuery> queries;

  PercolatorSlots(FetchOptions projection, ShardContext context) {
    this.context = context;
    this.projection = projection;
    this.queries =
        context.reader().mapping().storedQueryFields().isEmpty()
            ? List.of()
            : PercolateQuery.within(context.queries().query()).toList();
  }

  void show(StoredHit stored, ObjectNode hit) {
    for (PercolateQuery query : queries) {
      ShardContext search = query.plan(context).searchBy(stored.segment(), stored.doc());
      if (search == null) {
        continue;
      }
      Highlights highlights = new Highlights(projection.highlights(), search);
      for (Percolation.Slot slot : Percolation.slots(search)) {
        hit.withObjectProperty("fields")
            .withArrayProperty(queries.size() == 1 ? FIELD : FIELD + "_" + query.name())
            .add(slot.number());
        String prefix =
            (queries.size() == 1 ? "" : query.name() + "_")
                + (query.documents().size() == 1 ? "" : slot.number() + "_");
        ObjectNode own = Json.object();
        highlights.show(new StoredHit(search.reader().snapshot(), slot.segment(), slot.doc()), own);
        own.path("highlight")
            .forEachEntry(
                (name, fragments) ->
                    hit.withObjectProperty("highlight").set(prefix + name, fragments));
      }
    }
  }
}
