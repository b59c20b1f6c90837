package dev.shardlab.query.similar;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.analysis.TokenStreams;
import dev.shardlab.engine.EngineException;
import dev.shardlab.field.Capability;
import dev.shardlab.json.Json;
import dev.shardlab.json.Options;
import dev.shardlab.json.SourcePaths;
import dev.shardlab.mapping.Field;
import dev.shardlab.query.ShardContext;
import dev.shardlab.segment.Snapshot;
import java.util.List;
import java.util.function.BiConsumer;
import org.apache.lucene.analysis.Analyzer;
import org.jspecify.annotations.Nullable;

/**
 * A document in {@code like} or {@code unlike}.
 *
 * @param id null for one that the request itself holds
 * @param sources by the index in which each was found, or under {@link #ANY_INDEX}
 * @param fields none for the default
 * @param analyzers by field, in place of those of the mapping
 */
public record LikedDocument(
    @Nullable String id, JsonNode sources, List<String> fields, JsonNode analyzers) {
  private static final String ANY_INDEX = "*";
  private static final String SUPPLIED = "_sources";

  /** Writes what a look-up found into the JSON that {@link #parse} will read. */
  public static void supply(ObjectNode item, String index, byte @Nullable [] source) {
    ObjectNode sources =
        item.get(SUPPLIED) instanceof ObjectNode earlier ? earlier : item.putObject(SUPPLIED);
    if (source != null) {
      sources.set(item.has("_index") ? ANY_INDEX : index, Json.parse(source));
    }
  }

  static LikedDocument parse(Options options) {
    List.of("_index", "_type", "routing").forEach(options::string);
    options.unsupported("version", "version_type");
    String id = options.string("_id");
    JsonNode own = options.node("doc");
    if ((id == null) == (own == null)) {
      throw options.error("takes either [_id] or [doc] for a document");
    }
    JsonNode sources = own == null ? options.node(SUPPLIED) : Json.object().set(ANY_INDEX, own);
    if (sources == null) {
      throw EngineException.unsupported(
          "a [more_like_this] query that looks up documents outside a search");
    }
    return new LikedDocument(
        id,
        sources,
        options.strings("fields"),
        requireNonNullElse(options.node("per_field_analyzer"), Json.object()));
  }

  /** Hands over each term of each of its fields. {@code queried} are those of the query. */
  void forEachTerm(ShardContext context, List<String> queried, BiConsumer<Field, String> action) {
    Snapshot shard = context.reader().snapshot();
    JsonNode source = sources.path(sources.has(ANY_INDEX) ? ANY_INDEX : shard.indexName());
    List<String> patterns = !fields.isEmpty() ? fields : id == null ? List.of("*") : queried;
    List<Field> found =
        patterns.stream()
            .flatMap(pattern -> shard.fieldsMatching(pattern).values().stream())
            .filter(
                field ->
                    field.supports(Capability.ANALYSIS) && field.isIndexed() && !field.isMetadata())
            .map(Field::forFullText)
            .distinct()
            .toList();
    for (Field field : found) {
      Analyzer analyzer =
          analyzers.has(field.path())
              ? shard.mapping().analysis().analyzer(analyzers.get(field.path()).asText())
              : field.textSearch().indexAnalyzer();
      for (JsonNode value : SourcePaths.values(source, field.sourcePath())) {
        if (value.isValueNode() && !value.isNull()) {
          TokenStreams.forEach(
              analyzer, value.asText(), term -> action.accept(field, term.utf8ToString()));
        }
      }
    }
  }
}
