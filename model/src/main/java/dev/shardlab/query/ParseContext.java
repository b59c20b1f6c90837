package dev.shardlab.query;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.engine.Engine;
import dev.shardlab.script.StoredScripts;
import java.util.List;

/**
 * What parsing needs to know beyond a request's body.
 *
 * @param totalsAsNumbers whether the URL has {@code rest_total_hits_as_int}
 * @param search all that the search asks of a document, for {@code top_hits} to take inner hits
 *     from
 * @param fields the entries of the search's {@code fields}, for {@code top_hits} to inherit
 */
public record ParseContext(
    Engine engine,
    StoredScripts scripts,
    boolean totalsAsNumbers,
    Query search,
    List<JsonNode> fields) {
  public ParseContext(Engine engine, StoredScripts scripts) {
    this(engine, scripts, false);
  }

  public ParseContext(Engine engine, StoredScripts scripts, boolean totalsAsNumbers) {
    this(engine, scripts, totalsAsNumbers, new MatchAll(), List.of());
  }

  public ParseContext within(Query other, List<JsonNode> otherFields) {
    return new ParseContext(engine, scripts, totalsAsNumbers, other, otherFields);
  }
}
