package dev.shardlab.query.plan;

import dev.shardlab.column.TermWalk;
import dev.shardlab.fielddata.DocSet;
import dev.shardlab.fielddata.FieldData;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.AutomatonQuery;
import org.apache.lucene.util.automaton.Automaton;
import org.apache.lucene.util.automaton.Operations;

/** The keywords that a prefix, a wildcard or a regular expression accepts. */
public record TermPattern(String path, Compiled pattern) implements LookupPlan {
  /** A pattern that Lucene can also run over postings. */
  public static final class Compiled extends AutomatonQuery {
    public Compiled(String path, Automaton automaton, RewriteMethod method) {
      super(new Term(path), automaton, Operations.DEFAULT_DETERMINIZE_WORK_LIMIT, false, method);
    }

    private DocSet docSet(FieldData data) {
      return switch (compiled.type) {
        case NONE -> data.anyOf();
        case ALL -> data.present();
        case SINGLE -> data.anyOf(data.column().dictionary().find(compiled.term));
        case NORMAL ->
            data.anyOf(TermWalk.accepted(data.column().dictionary(), compiled.runAutomaton));
      };
    }
  }

  @Override
  public DocSet docSet(FieldData data) {
    return pattern.docSet(data);
  }

  @Override
  public int usesBeforeCaching() {
    return USES_IF_COSTLY;
  }
}
