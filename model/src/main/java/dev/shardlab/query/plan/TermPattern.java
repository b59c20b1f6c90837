package dev.shardlab.query.plan;

import org.apache.lucene.index.Term;
import org.apache.lucene.search.AutomatonQuery;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.automaton.Automaton;
import org.apache.lucene.util.automaton.Operations;

/** The keywords that a prefix, a wildcard or a regular expression accepts. */
public record TermPattern(String path, Compiled pattern) implements TermTest {
  /** A pattern that Lucene can run over postings, and that can also be tried on a single term. */
  public static final class Compiled extends AutomatonQuery {
    public Compiled(String path, Automaton automaton, RewriteMethod method) {
      super(new Term(path), automaton, Operations.DEFAULT_DETERMINIZE_WORK_LIMIT, false, method);
    }

    boolean accepts(BytesRef candidate) {
      return switch (compiled.type) {
        case NONE -> false;
        case ALL -> true;
        case SINGLE -> compiled.term.bytesEquals(candidate);
        case NORMAL ->
            compiled.runAutomaton.run(candidate.bytes, candidate.offset, candidate.length);
      };
    }
  }

  @Override
  public boolean accepts(BytesRef term) {
    return pattern.accepts(term);
  }
}
