package dev.shardlab.query.registry;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.engine.Engine;
import dev.shardlab.query.ParseContext;
import dev.shardlab.query.Query;
import dev.shardlab.query.percolate.StoredQueries;
import dev.shardlab.script.StoredScripts;

/** A record, since it travels to the shards inside a {@code percolate} query. */
public record StoredQueryParser() implements StoredQueries {
  @Override
  public Query parse(JsonNode json, Engine engine) {
    return Queries.parse(json, new ParseContext(engine, StoredScripts.NONE));
  }
}
