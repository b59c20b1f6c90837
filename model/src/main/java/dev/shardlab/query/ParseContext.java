package dev.shardlab.query;

import dev.shardlab.engine.Engine;
import dev.shardlab.script.StoredScripts;

/**
 * What parsing needs to know beyond a request's body.
 *
 * @param totalsAsNumbers whether the URL has {@code rest_total_hits_as_int}
 */
public record ParseContext(Engine engine, StoredScripts scripts, boolean totalsAsNumbers) {
  public ParseContext(Engine engine, StoredScripts scripts) {
    this(engine, scripts, false);
  }
}
