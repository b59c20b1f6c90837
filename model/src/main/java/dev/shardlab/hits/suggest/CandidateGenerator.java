package dev.shardlab.hits.suggest;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.analysis.Analysis;
import dev.shardlab.analysis.AnalyzedText;
import dev.shardlab.json.Options;
import dev.shardlab.mapping.Field;
import dev.shardlab.query.ShardContext;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.spell.SuggestWord;
import org.jspecify.annotations.Nullable;

/** An entry of {@code direct_generator}: where the phrase suggester finds other spellings. */
public record CandidateGenerator(
    String field,
    int size,
    SpellCheck spelling,
    @Nullable String preFilter,
    @Nullable String postFilter) {
  /**
   * A word in the index gives way only to one that is more frequent, by a logarithm to this base.
   */
  private static final double LOG_BASE = 5;

  static CandidateGenerator parse(JsonNode json) {
    return Options.read(
        "direct_generator",
        Options.X_CONTENT,
        json,
        options ->
            new CandidateGenerator(
                options.requiredString("field"),
                Suggestion.count(options, "size", 5, 1, Suggestion.MAX_SIZE),
                SpellCheck.parse(options),
                options.string("pre_filter"),
                options.string("post_filter")));
  }

  /** The generator on one shard. */
  final class OnShard {
    private final Analysis analysis;
    private final IndexReader postings;
    private final String path;
    private final double realWordLikelihood;

    OnShard(ShardContext context, double realWordLikelihood) throws IOException {
      Field mapped = context.reader().field(field);
      this.analysis = context.reader().mapping().analysis();
      this.postings = SpellCheck.postings(mapped, context);
      this.path = mapped == null ? field : mapped.path();
      this.realWordLikelihood = realWordLikelihood;
    }

    boolean hasTerms() throws IOException {
      return postings.getDocCount(path) > 0;
    }

    Candidate asTyped(String word) throws IOException {
      return new Candidate(word, postings.totalTermFreq(filtered(word)), 1, 0, true);
    }

    Candidate synonym(String word) throws IOException {
      long occurrences = postings.totalTermFreq(filtered(word));
      return new Candidate(
          word, occurrences, realWordLikelihood, rank(occurrences, realWordLikelihood), false);
    }

    int documentsWith(String word) throws IOException {
      return postings.docFreq(filtered(word));
    }

    List<Candidate> otherSpellings(String typed, int documentsWithTyped) throws IOException {
      float minDocs = spelling.minDocFrequency();
      if (spelling.mode() != SpellCheck.Mode.ALWAYS && documentsWithTyped > 0) {
        int plateau = (int) (minDocs >= 1 ? minDocs : postings.maxDoc() * minDocs);
        double factor = Math.log10(documentsWithTyped - plateau) * (1 / Math.log10(LOG_BASE));
        minDocs = Math.max(minDocs, (float) Math.round(documentsWithTyped * factor + 1));
      }
      List<Candidate> found = new ArrayList<>();
      for (SuggestWord word : spelling.similar(filtered(typed), size, minDocs, postings)) {
        long occurrences = postings.totalTermFreq(new Term(path, word.string));
        double rank = rank(occurrences, word.score);
        for (String form : forms(postFilter, word.string)) {
          found.add(
              new Candidate(
                  form,
                  occurrences,
                  form.equals(word.string) ? word.score : realWordLikelihood,
                  rank,
                  false));
        }
      }
      return found;
    }

    private double rank(long occurrences, double similarity) throws IOException {
      return similarity
          * (((double) occurrences + 1) / ((double) postings.getSumTotalTermFreq(path) + 1));
    }

    private Term filtered(String word) {
      return new Term(path, forms(preFilter, word).stream().reduce("", (earlier, later) -> later));
    }

    private List<String> forms(@Nullable String analyzer, String word) {
      return analyzer == null
          ? List.of(word)
          : new AnalyzedText(analysis.analyzer(analyzer), word)
              .tokens().stream().map(token -> token.term().utf8ToString()).toList();
    }
  }
}
