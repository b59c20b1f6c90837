package dev.shardlab.query.percolate;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.engine.EngineException;
import dev.shardlab.field.Capability;
import dev.shardlab.json.Options;
import dev.shardlab.mapping.Field;
import dev.shardlab.mapping.FieldRead;
import dev.shardlab.query.Clause;
import dev.shardlab.query.Query;
import dev.shardlab.query.ShardContext;
import java.util.List;
import java.util.stream.Stream;

/** {@code percolate}: the stored queries that match any of some documents. */
public record PercolateQuery(
    String field, String name, List<JsonNode> documents, StoredQueries parser) implements Query {
  private static final int MAX_DOCUMENTS = 10_000;

  public static Query parse(Clause clause, StoredQueries parser) {
    return clause.options(
        Options.X_CONTENT,
        options -> {
          if (options.has("index") && options.has("id")) {
            throw EngineException.unsupported(
                "a [percolate] query that looks up its document outside a search");
          } else if (options.has("document") == options.has("documents")) {
            throw EngineException.illegalArgument(
                "[percolate] requires exactly one of [document], [documents] and [id] with [index]");
          }
          List<JsonNode> documents =
              options.list(options.has("document") ? "document" : "documents");
          if (documents.isEmpty()
              || documents.size() > MAX_DOCUMENTS
              || !documents.stream().allMatch(JsonNode::isObject)) {
            throw options.error("takes from 1 to " + MAX_DOCUMENTS + " documents, each an object");
          }
          String field = options.requiredString("field");
          return new PercolateQuery(field, options.string("name", field), documents, parser);
        });
  }

  /** Those whose matches lead to a hit of this query. */
  public static Stream<PercolateQuery> within(Query query) {
    return query instanceof PercolateQuery found
        ? Stream.of(found)
        : query.children().stream().flatMap(PercolateQuery::within);
  }

  @Override
  public Stream<FieldRead> reads() {
    // The stored queries may read any field, and a field that is not loaded is not indexed either.
    return Stream.of(
        FieldRead.filter(field, FieldRead.Use.ANY), FieldRead.ANYTHING, FieldRead.SOURCE);
  }

  @Override
  public Percolation plan(ShardContext context) {
    Field mapped = context.reader().field(field);
    if (mapped == null) {
      throw context.queries().refusal("field [" + field + "] does not exist");
    } else if (!mapped.supports(Capability.STORED_QUERIES)) {
      throw context
          .queries()
          .refusal(
              "expected field ["
                  + field
                  + "] to be of type [percolator], but is of type ["
                  + mapped.typeName()
                  + "]");
    }
    return context
        .queries()
        .shared(this, Percolation.class, () -> new Percolation(context, mapped, documents, parser));
  }
}
