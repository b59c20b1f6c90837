package dev.shardlab.hits.explain;

import dev.shardlab.column.Encoding;
import dev.shardlab.query.BoostPlan;
import dev.shardlab.query.MatchAllOrNone;
import dev.shardlab.query.Plan;
import dev.shardlab.query.Query;
import dev.shardlab.query.Scored;
import dev.shardlab.query.ShardContext;
import dev.shardlab.query.plan.BoolPlan;
import dev.shardlab.query.plan.ColumnPlan;
import dev.shardlab.query.plan.ConstantPlan;
import dev.shardlab.query.plan.DisMaxPlan;
import dev.shardlab.query.plan.ExpandedPattern;
import dev.shardlab.query.plan.LuceneQueryPlan;
import dev.shardlab.query.plan.NestedDocs;
import dev.shardlab.query.plan.NestedPlan;
import dev.shardlab.query.plan.SingleTerm;
import dev.shardlab.query.plan.ValueRange;
import dev.shardlab.segment.Snapshot;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.LongFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.Explanation;
import org.apache.lucene.util.FixedBitSet;

/**
 * Explains a query's score in Lucene's words. Terms and phrases are explained by Lucene itself. A
 * plan of a kind that is not known here shows its score above the clauses inside it.
 */
public final class PlanExplainer implements ScoreExplainer {
  private final ShardContext context;
  private final Plan root;

  public PlanExplainer(ShardContext context, Query query) {
    this.context = context;
    this.root = context.queries().plan(query);
  }

  @Override
  public Explanation explain(int segment, int doc) {
    return new OneDocument(segment, doc).explain(root, 1);
  }

  private final class OneDocument {
    private final int segment;
    private final int doc;
    private final FixedBitSet only;

    OneDocument(int segment, int doc) {
      this.segment = segment;
      this.doc = doc;
      this.only = MatchAllOrNone.NONE.docs(context, segment);
      only.set(doc);
    }

    Explanation explain(Plan plan, float boost) {
      context.budget().check();
      if (plan instanceof BoostPlan boosted) {
        return explain(boosted.plan(), boost * boosted.factor());
      } else if (plan instanceof ExpandedPattern pattern) {
        return explain(pattern.terms(), boost);
      } else if (plan instanceof LuceneQueryPlan postings) {
        return postings.explain(context, segment, doc, boost);
      }
      Scored scored = context.queries().scoredAmong(plan, segment, boost, only);
      boolean matches = scored.docs().get(doc);
      if (plan instanceof BoolPlan bool) {
        return bool(bool, boost, matches, scored.score(doc));
      } else if (!matches) {
        return Explanation.noMatch(
            plan instanceof SingleTerm
                ? "no matching term"
                : plan instanceof NestedPlan
                    ? "Not a match"
                    : plan instanceof DisMaxPlan
                        ? "No matching clause"
                        : name(plan) + " doesn't match id " + doc);
      }
      float score = scored.score(doc);
      if (plan instanceof SingleTerm term) {
        return Explanation.match(
            score,
            "weight(%s in %d) [PerFieldSimilarity], result of:".formatted(name(term), doc),
            term.explain(context, boost));
      } else if (plan instanceof NestedPlan nested) {
        return nested(nested, boost, score);
      } else if (plan instanceof ConstantPlan || plan.positiveClauses().isEmpty()) {
        return Explanation.match(score, name(plan) + (score == 1 ? "" : "^" + score));
      }
      List<Explanation> clauses = matching(plan.positiveClauses(), boost);
      if (plan instanceof DisMaxPlan best) {
        return Explanation.match(
            score,
            best.tieBreaker() == 0
                ? "max of:"
                : "max plus " + best.tieBreaker() + " times others of:",
            clauses);
      }
      return Explanation.match(score, "computed from:", clauses);
    }

    private Explanation bool(BoolPlan bool, float boost, boolean matches, float score) {
      List<Explanation> details = new ArrayList<>();
      for (Plan clause : bool.must()) {
        details.add(required(clause, explain(clause, boost)));
      }
      for (Plan clause : bool.mustNot()) {
        Explanation found = matches ? null : explain(clause, 1);
        if (found != null && found.isMatch()) {
          details.add(
              Explanation.noMatch("match on prohibited clause (" + name(clause) + ")", found));
        }
      }
      boolean failed = !details.stream().allMatch(Explanation::isMatch);
      // A script among the optional clauses may count on the required ones to guard it.
      details.addAll(failed ? List.of() : matching(bool.should(), boost));
      for (Plan clause : bool.filter()) {
        boolean passes = matches || (!failed && explain(clause, 1).isMatch());
        failed |= !passes;
        details.add(
            passes
                ? Explanation.match(
                    0f,
                    "match on required clause, product of:",
                    Explanation.match(0f, "# clause"),
                    Explanation.match(1f, name(clause)))
                : required(clause, Explanation.noMatch("no matching term")));
      }
      if (matches) {
        return Explanation.match(score, "sum of:", details);
      }
      return Explanation.noMatch(
          failed
              ? "Failure to meet condition(s) of required/prohibited clause(s)"
              : details.isEmpty()
                  ? "No matching clauses"
                  : "Failure to match minimum number of optional clauses: " + bool.minimumShould(),
          details);
    }

    private Explanation required(Plan clause, Explanation found) {
      return found.isMatch()
          ? found
          : Explanation.noMatch("no match on required clause (" + name(clause) + ")", found);
    }

    private Explanation nested(NestedPlan nested, float boost, float score) {
      Snapshot shard = context.reader().snapshot();
      FixedBitSet level = Objects.requireNonNull(shard.nested(segment, nested.path()));
      int first = NestedDocs.firstDescendant(shard, segment, doc);
      FixedBitSet children = new FixedBitSet(level.length());
      children.set(first, doc);
      children.and(level);
      Scored scored = context.queries().scoredAmong(nested.inner(), segment, boost, children);
      List<Integer> matched =
          IntStream.range(first, doc)
              .filter(child -> children.get(child) && scored.docs().get(child))
              .boxed()
              .toList();
      return Explanation.match(
          score,
          "Score based on %d child docs in range from %d to %d, best match:"
              .formatted(matched.size(), first, doc - 1),
          matched.stream().max(Comparator.comparingDouble(scored::score)).stream()
              .map(best -> new OneDocument(segment, best).explain(nested.inner(), boost))
              .toList());
    }

    private List<Explanation> matching(List<Plan> clauses, float boost) {
      return clauses.stream()
          .map(clause -> explain(clause, boost))
          .filter(Explanation::isMatch)
          .toList();
    }
  }

  /** As Lucene prints the query, where that is simple. */
  private String name(Plan plan) {
    if (plan instanceof MatchAllOrNone) {
      return plan == MatchAllOrNone.ALL ? "*:*" : "MatchNoDocsQuery";
    } else if (plan instanceof LuceneQueryPlan postings) {
      return postings.query().toString();
    } else if (plan instanceof SingleTerm term) {
      return term.path() + ":" + Term.toString(term.term());
    } else if (plan instanceof ValueRange range) {
      Encoding encoding = Objects.requireNonNull(context.reader().field(range.path())).encoding();
      LongFunction<Object> end =
          value -> encoding.isFloatingPoint() ? (Object) encoding.toDouble(value) : (Object) value;
      return range.path() + ":[" + end.apply(range.from()) + " TO " + end.apply(range.to()) + "]";
    } else if (plan instanceof ColumnPlan column) {
      return plan.getClass().getSimpleName() + "(" + column.path() + ")";
    }
    String inner = plan.positiveClauses().stream().map(this::name).collect(Collectors.joining(" "));
    return (plan instanceof ConstantPlan ? "ConstantScore" : plan.getClass().getSimpleName())
        + "("
        + inner
        + ")";
  }
}
