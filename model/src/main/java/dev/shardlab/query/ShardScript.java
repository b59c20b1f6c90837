package dev.shardlab.query;

import dev.shardlab.script.DocScript;
import dev.shardlab.script.Script;

/** A script bound to a shard, for callers that go back and forth between its segments. */
public final class ShardScript {
  private final ShardContext context;
  private final DocScript script;
  private int current = -1;

  public ShardScript(ShardContext context, Script script) {
    this.context = context;
    this.script = context.queries().bind(script);
  }

  public DocScript on(int segment) {
    if (segment != current) {
      current = segment;
      context.queries().position(script, segment);
    }
    return script;
  }
}
