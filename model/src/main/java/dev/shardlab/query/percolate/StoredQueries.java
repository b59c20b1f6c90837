package dev.shardlab.query.percolate;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.engine.Engine;
import dev.shardlab.engine.EngineException;
import dev.shardlab.field.Parameter;
import dev.shardlab.json.Json;
import dev.shardlab.json.SourcePaths;
import dev.shardlab.mapping.Field;
import dev.shardlab.mapping.FieldRead;
import dev.shardlab.mapping.Mapping;
import dev.shardlab.query.MatchAll;
import dev.shardlab.query.Query;
import dev.shardlab.query.SearchEnvironment;
import dev.shardlab.query.ShardContext;
import dev.shardlab.segment.ShardAssembler;
import dev.shardlab.settings.Setting;
import java.util.List;
import org.apache.lucene.util.BytesRef;

/**
 * Reads and checks the queries in {@code percolator} fields. The registry of queries supplies the
 * parser.
 */
public interface StoredQueries {
  Query parse(JsonNode json, Engine engine);

  /** Refuses a document whose queries could not be run under this mapping. */
  default void check(Mapping mapping, BytesRef source) {

    JsonNode document =
        EngineException.renamingPlain(
            Parameter.ERROR, () -> Json.parse(source.bytes, source.offset, source.length));
    ShardContext context = searchOfNothing(mapping);
    for (Field field : mapping.storedQueryFields()) {
      for (JsonNode json : SourcePaths.values(document, field.sourcePath())) {
        if (!json.isNull()) {
          Query query =
              EngineException.renamingPlain(Parameter.ERROR, () -> parse(json, mapping.engine()));

          refuseForbidden(json);
          refuseUnmapped(query, context);
          try {
            context.queries().plan(query);
          } catch (EngineException e) {
            throw Parameter.error(
                "failed to parse the query in [" + field.path() + "]: " + e.reason());
          }
        }
      }
    }
  }

  /** For planning a query with only a mapping at hand. */
  static ShardContext searchOfNothing(Mapping mapping) {
    return new ShardContext(
        ShardAssembler.of("", 0, mapping, List.of()),
        SearchEnvironment.of(mapping.engine(), 0, 0),
        new MatchAll(),
        false);
  }

  private static void refuseForbidden(JsonNode query) {
    for (String name : List.of("has_child", "has_parent", "percolate")) {
      if (query.findValues(name).stream()
          .anyMatch(body -> body.has("query") || body.has("field"))) {
        throw Parameter.error("the [" + name + "] query is unsupported inside a percolator query");
      }
    }
  }

  private static void refuseUnmapped(Query query, ShardContext context) {
    if (context.reader().settings().flag(Setting.PERCOLATES_UNMAPPED_FIELDS)) {
      return;
    }
    for (FieldRead read : query.reads().toList()) {
      boolean namesField =
          read.role() == FieldRead.Role.FILTER
              && !read.isPattern()
              && read.use() != FieldRead.Use.NESTED;
      if (namesField
          && context.reader().field(read.name()) == null
          && (read.use() != FieldRead.Use.EXISTS
              || context.reader().mapping().object(read.name()) == null)) {
        String reason =
            "No field mapping can be found for the field with name [" + read.name() + "]";
        throw Parameter.error("failed to parse: " + reason)
            .causedBy(context.queries().refusal(reason));
      }
    }
  }
}
