package dev.shardlab.query.text;

import dev.shardlab.query.BoostPlan;
import dev.shardlab.query.Plan;
import dev.shardlab.query.ShardContext;
import dev.shardlab.query.plan.DisMaxPlan;
import dev.shardlab.query.plan.LuceneQueryPlan;
import dev.shardlab.query.plan.SingleTerm;
import dev.shardlab.query.plan.TextIndex;
import dev.shardlab.query.term.FieldSearch;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.Term;
import org.apache.lucene.index.TermState;
import org.apache.lucene.index.TermStates;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.TermQuery;

/**
 * {@code cross_fields}: finds each term in any of several fields that share an analyzer, and scores
 * it in each with its highest document frequency in any.
 */
final class BlendedMatcher extends FieldMatcher {
  /** A term in one field, with the field's statistics. */
  private record Occurrence(
      WeightedField in, TermStates states, Term term, int docCount, long tokens) {}

  private final List<WeightedField> fields;
  private final MatchOptions options;
  private final float tieBreaker;
  private final ShardContext context;

  BlendedMatcher(
      List<WeightedField> fields, MatchOptions options, float tieBreaker, ShardContext context) {
    super(fields.get(0).field(), options, MatchOptions.Kind.TERMS, context);
    this.fields = fields;
    this.options = options;
    this.tieBreaker = tieBreaker;
    this.context = context;
    autoGenerateMultiTermSynonymsPhraseQuery = false;
    fields.forEach(each -> openPostings(each.field(), context));
  }

  @Override
  protected Query newTermQuery(Term term, float boost) {
    return blend(List.of(term.text()));
  }

  @Override
  protected Query newSynonymQuery(String field, TermAndBoost[] terms) {
    return blend(Arrays.stream(terms).map(synonym -> synonym.term.utf8ToString()).toList());
  }

  private Query blend(List<String> terms) {
    List<Plan> others = new ArrayList<>();
    List<Occurrence> occurrences = new ArrayList<>();
    for (WeightedField field : fields) {
      for (String text : terms) {
        Plan plan = options.attempt(() -> new FieldSearch(field.field(), context).term(text));
        if (plan instanceof LuceneQueryPlan || plan instanceof SingleTerm) {
          occurrences.addAll(find(field, text));
        } else {
          others.add(BoostPlan.of(plan, field.weight()));
        }
      }
    }
    others.add(DisMaxPlan.of(blended(occurrences), tieBreaker));
    return PlanQuery.of(DisMaxPlan.of(others, tieBreaker));
  }

  /**
   * Each rarer field counts one document more, so that the field where the term is most frequent
   * wins a tie.
   */
  private List<Plan> blended(List<Occurrence> occurrences) {
    occurrences.sort(Comparator.comparingInt(occurrence -> -occurrence.states().docFreq()));
    long fewestTokens = occurrences.stream().mapToLong(Occurrence::tokens).min().orElse(0);
    List<Plan> plans = new ArrayList<>();
    long frequency = 0;
    for (int i = 0; i < occurrences.size(); i++) {
      Occurrence occurrence = occurrences.get(i);
      int own = occurrence.states().docFreq();
      frequency =
          i == 0 ? own : frequency + (own < occurrences.get(i - 1).states().docFreq() ? 1 : 0);
      int capped = (int) Math.min(frequency, Math.min(fewestTokens, occurrence.docCount()));
      Plan plan =
          LuceneQueryPlan.scoring(
              occurrence.in().field(),
              new TermQuery(occurrence.term(), withFrequency(occurrence, capped)));
      plans.add(BoostPlan.of(plan, occurrence.in().weight()));
    }
    return plans;
  }

  private List<Occurrence> find(WeightedField in, String text) {
    String path = in.field().path();
    Term term = new Term(path, in.field().type().normalize(text));
    IndexSearcher searcher = TextIndex.searcher(context, path);
    IndexReader reader = searcher.getIndexReader();
    try {
      TermStates states = TermStates.build(searcher, term, true);
      return states.docFreq() == 0
          ? List.of()
          : List.of(
              new Occurrence(
                  in, states, term, reader.getDocCount(path), reader.getSumTotalTermFreq(path)));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private TermStates withFrequency(Occurrence occurrence, int frequency) {
    IndexSearcher searcher = TextIndex.searcher(context, occurrence.term().field());
    TermStates states = new TermStates(searcher.getTopReaderContext());
    try {
      for (LeafReaderContext leaf : searcher.getLeafContexts()) {
        TermState state = occurrence.states().get(leaf);
        if (state != null) {
          states.register(state, leaf.ord);
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    states.accumulateStatistics(frequency, frequency);
    return states;
  }
}
