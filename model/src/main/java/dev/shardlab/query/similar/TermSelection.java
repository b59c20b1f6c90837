package dev.shardlab.query.similar;

import dev.shardlab.engine.EngineException;
import dev.shardlab.json.Options;
import dev.shardlab.mapping.Field;
import dev.shardlab.query.BoostPlan;
import dev.shardlab.query.Plan;
import dev.shardlab.query.ShardContext;
import dev.shardlab.query.compound.ClauseLimit;
import dev.shardlab.query.plan.LuceneQueryPlan;
import dev.shardlab.query.plan.TextIndex;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.TermQuery;
import org.apache.lucene.search.similarities.ClassicSimilarity;
import org.apache.lucene.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/**
 * Which of a text's terms {@code more_like_this} searches for: those with the best tf-idf on the
 * shard.
 */
public record TermSelection(
    int maxTerms,
    int minTermFrequency,
    int minDocFrequency,
    int maxDocFrequency,
    int minLength,
    int maxLength,
    List<String> stopWords,
    float boost) {
  private record Candidate(Field field, String word, float score) {}

  static TermSelection parse(Options options) {
    int maxTerms = options.integer("max_query_terms", 25);
    if (maxTerms <= 0) {
      throw EngineException.illegalArgument("requires 'maxQueryTerms' to be greater than 0");
    }
    return new TermSelection(
        maxTerms,
        options.integer("min_term_freq", 2),
        options.integer("min_doc_freq", 5),
        options.integer("max_doc_freq", Integer.MAX_VALUE),
        options.integer("min_word_length", 0),
        options.integer("max_word_length", 0),
        options.strings("stop_words"),
        boostTerms(options));
  }

  private static float boostTerms(Options options) {
    float boost = (float) options.number("boost_terms", 0);
    if (boost < 0) {
      throw EngineException.illegalArgument(
          "[boost_terms] must not be negative, found [" + boost + "]");
    }
    return boost;
  }

  /**
   * A plan for each chosen word, in the one of these fields where most documents have it. Equal
   * scores are cut as in the engines if the words are in a {@link HashMap}, and so in the same
   * order.
   */
  List<Plan> best(Map<String, Integer> frequencies, List<Field> fields, ShardContext context) {
    Set<String> stopped = new HashSet<>(stopWords);
    PriorityQueue<Candidate> best =
        new PriorityQueue<>(Math.min(maxTerms, frequencies.size())) {
          @Override
          protected boolean lessThan(Candidate left, Candidate right) {
            return left.score() < right.score();
          }
        };
    frequencies.forEach(
        (word, frequency) -> {
          context.budget().step();
          boolean fits =
              word.length() >= minLength && (maxLength <= 0 || word.length() <= maxLength);
          Candidate candidate =
              fits && frequency >= minTermFrequency && !stopped.contains(word)
                  ? score(word, frequency, fields, context)
                  : null;
          if (candidate != null && best.size() < maxTerms) {
            best.add(candidate);
          } else if (candidate != null && candidate.score() > best.top().score()) {
            best.updateTop(candidate);
          }
        });
    ClauseLimit.check(context, best.size());
    List<Plan> plans = new ArrayList<>();
    float least = best.size() == 0 ? 0 : best.top().score();
    for (Candidate next = best.pop(); next != null; next = best.pop()) {
      Plan term =
          LuceneQueryPlan.over(
              List.of(next.field()),
              new TermQuery(new Term(next.field().path(), next.word())),
              true);
      plans.add(BoostPlan.of(term, boost == 0 ? 1 : boost * next.score() / least));
    }
    return plans;
  }

  private @Nullable Candidate score(
      String word, int frequency, List<Field> fields, ShardContext context) {
    Field commonest = null;
    int most = 0;
    for (Field field : fields) {
      int docs =
          TextIndex.inMemory(
              () ->
                  TextIndex.searcher(context, field.path())
                      .getIndexReader()
                      .docFreq(new Term(field.path(), word)));
      if (docs > most) {
        commonest = field;
        most = docs;
      }
    }
    return commonest == null || most < minDocFrequency || most > maxDocFrequency
        ? null
        : new Candidate(
            commonest,
            word,
            frequency * new ClassicSimilarity().idf(most, context.reader().snapshot().liveCount()));
  }
}
