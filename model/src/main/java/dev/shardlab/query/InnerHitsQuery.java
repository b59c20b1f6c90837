package dev.shardlab.query;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A query that matches a document for the sake of others, which {@code inner_hits} can show. */
public interface InnerHitsQuery extends Query {
  /** Finds the documents that belong to a hit. */
  interface Relatives {
    /** Those in one segment, in order. */
    IntStream of(int hitSegment, int hitDoc, int segment);
  }

  /** What those others must match. */
  Query query();

  /** Unparsed, since the {@code hits} package reads it. */
  @Nullable JsonNode innerHits();

  /** The name of inner hits that are given none. */
  String innerHitsName();

  /** Null if the others are top-level documents. */
  @Nullable String nestedPath();

  /** Null if this shard's mapping has no such relation. */
  @Nullable Relatives relatives(ShardContext context);

  @Override
  default List<Query> children() {
    return List.of(query());
  }
}
