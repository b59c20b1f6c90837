package dev.shardlab.query.score;

import dev.shardlab.mapping.FieldRead;
import dev.shardlab.query.Clause;
import dev.shardlab.query.MatchAllOrNone;
import dev.shardlab.query.Plan;
import dev.shardlab.query.Query;
import dev.shardlab.query.ShardContext;
import dev.shardlab.script.DocScript;
import dev.shardlab.script.Script;
import dev.shardlab.segment.Effort;
import java.util.stream.Stream;
import org.apache.lucene.util.FixedBitSet;

/** {@code script}. It needs no resolving, so it is its own plan. */
public record ScriptQuery(Script script) implements Query, Plan {
  public static Query parse(Clause clause) {
    return clause.options(options -> new ScriptQuery(clause.script(options, "script")));
  }

  @Override
  public Stream<FieldRead> reads() {
    return script.reads();
  }

  @Override
  public Plan plan(ShardContext context) {
    context.queries().bind(script);
    return this;
  }

  @Override
  public FixedBitSet docs(ShardContext context, int segment) {
    DocScript test = context.queries().bind(script);
    test.segment(segment);
    context.effort().add(Effort.Unit.SCRIPTED, context.reader().segment(segment).docCount());
    return context
        .queries()
        .candidates()
        .passing(segment, MatchAllOrNone.ALL.docs(context, segment), test);
  }

  @Override
  public boolean runsScript() {
    return true;
  }
}
