package dev.shardlab.query;

import dev.shardlab.engine.Engine;
import dev.shardlab.script.StoredScripts;

/**
 * What parsing needs to know beyond a request's body.
 *
 * @param totalsAsNumbers whether the URL has {@code rest_total_hits_as_int}
 * @param search all that the search asks of a document, for {@code top_hits} to take inner hits
 *     from
 */
public record ParseContext(
    Engine engine, StoredScripts scripts, boolean totalsAsNumbers, Query search) {
  public ParseContext(Engine engine, StoredScripts scripts) {
    this(engine, scripts, false);
  }

  public ParseContext(Engine engine, StoredScripts scripts, boolean totalsAsNumbers) {
    this(engine, scripts, totalsAsNumbers, new MatchAll());
  }

  public ParseContext within(Query other) {
    return new ParseContext(engine, scripts, totalsAsNumbers, other);
  }
}
