package dev.shardlab.query.positional;

import dev.shardlab.engine.EngineException;
import dev.shardlab.field.Capability;
import dev.shardlab.mapping.Field;
import dev.shardlab.query.MatchAllOrNone;
import dev.shardlab.query.Plan;
import dev.shardlab.query.Query;
import dev.shardlab.query.ShardContext;
import dev.shardlab.query.compound.ClauseLimit;
import dev.shardlab.query.plan.LuceneQueryPlan;
import dev.shardlab.query.plan.TextIndex;
import dev.shardlab.query.term.FieldSearch;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import org.apache.lucene.index.IndexOptions;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.Term;
import org.apache.lucene.index.Terms;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.search.MultiTermQuery;
import org.apache.lucene.search.QueryVisitor;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;

/** Resolves the fields of one positional query, and remembers them for its plan. */
final class PositionalFields {
  private static final int MAX_DOUBLINGS = 7;

  /**
   * No text has this byte. Unlike an empty disjunction, it has a field and a width, which scores
   * depend on.
   */
  static final BytesRef NO_TERM = new BytesRef(new byte[] {-1});

  private final ShardContext context;
  private final Set<Field> used = new LinkedHashSet<>();
  private int termCount;
  private int doublings;

  PositionalFields(ShardContext context) {
    this.context = context;
  }

  ShardContext context() {
    return context;
  }

  /** Null if it is unmapped. Refuses a field without positions. */
  @Nullable Field field(String name) {
    Field mapped = context.reader().field(name);
    if (mapped == null) {
      return null;
    }
    Field field = new FieldSearch(mapped.forFullText(), context).field();
    if (!field.supports(Capability.FULL_TEXT)
        || field.textSearch().indexOptions().compareTo(IndexOptions.DOCS_AND_FREQS_AND_POSITIONS)
            < 0) {
      throw EngineException.illegalArgument(
          "field [%s] of type [%s] was indexed without positions"
              .formatted(name, field.typeName()));
    }
    // Building the postings needs the analyzer, so it cannot wait until that reads the query's
    // text.
    TextIndex.searcher(context, field.path());
    used.add(field);
    return field;
  }

  /** The name in Lucene's index. */
  String path(String name) {
    Field field = field(name);
    return field == null ? name : field.path();
  }

  /**
   * The terms of this shard that a prefix, wildcard, regexp, fuzzy or range query finds in a text
   * field.
   */
  List<BytesRef> expand(Query pattern) {
    SortedSet<BytesRef> terms = new TreeSet<>();
    if (!(context.queries().plan(pattern).unscored() instanceof LuceneQueryPlan plan)) {
      return List.of(NO_TERM);
    }
    if (plan.query() instanceof MultiTermQuery unexpanded) {
      for (LeafReaderContext leaf : TextIndex.searcher(context, plan.path()).getLeafContexts()) {
        TextIndex.inMemory(
            () -> {
              TermsEnum found = unexpanded.getTermsEnum(Terms.getTerms(leaf.reader(), plan.path()));
              for (BytesRef term = found.next(); term != null; term = found.next()) {
                terms.add(BytesRef.deepCopyOf(term));
                ClauseLimit.check(context, terms.size());
              }
              return terms;
            });
      }
    } else {
      Set<Term> best = new HashSet<>();
      plan.query().visit(QueryVisitor.termCollector(best));
      best.forEach(term -> terms.add(term.bytes()));
    }
    return terms.isEmpty() ? List.of(NO_TERM) : List.copyOf(terms);
  }

  /** Refuses a query whose texts have too many terms in all. */
  void countTerms(int more) {
    termCount += more;
    ClauseLimit.check(context, termCount);
  }

  /** Lucene tries both orders for each such part, so each doubles the query. */
  void countWithoutOverlap(int parts) {
    doublings += Math.max(0, parts - 1);
    if (doublings > MAX_DOUBLINGS) {
      throw EngineException.illegalArgument(
          "[unordered_no_overlap] may join at most " + (MAX_DOUBLINGS + 1) + " parts in one query");
    }
  }

  Plan plan(org.apache.lucene.search.Query query, boolean scoredBySimilarity) {
    return used.isEmpty()
        ? MatchAllOrNone.NONE
        : LuceneQueryPlan.over(used, query, scoredBySimilarity);
  }
}
