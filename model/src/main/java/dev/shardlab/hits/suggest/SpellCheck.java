package dev.shardlab.hits.suggest;

import dev.shardlab.engine.EngineException;
import dev.shardlab.field.Capability;
import dev.shardlab.json.Options;
import dev.shardlab.mapping.Field;
import dev.shardlab.query.ShardContext;
import dev.shardlab.query.plan.TextIndex;
import java.io.IOException;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.MultiReader;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.spell.DirectSpellChecker;
import org.apache.lucene.search.spell.JaroWinklerDistance;
import org.apache.lucene.search.spell.LevenshteinDistance;
import org.apache.lucene.search.spell.LuceneLevenshteinDistance;
import org.apache.lucene.search.spell.NGramDistance;
import org.apache.lucene.search.spell.SuggestMode;
import org.apache.lucene.search.spell.SuggestWord;
import org.apache.lucene.search.spell.SuggestWordFrequencyComparator;
import org.jspecify.annotations.Nullable;

/** The options of Lucene's spell checker, which the term and phrase suggesters share. */
public record SpellCheck(
    Mode mode,
    Order sort,
    Distance distance,
    float accuracy,
    int maxEdits,
    int maxInspections,
    float maxTermFrequency,
    float minDocFrequency,
    int prefixLength,
    int minWordLength) {
  /** A longer word gets no suggestions, as its automata take some kilobytes for each letter. */
  private static final int MAX_WORD_LENGTH = 1000;

  public enum Mode {
    MISSING,
    POPULAR,
    ALWAYS
  }

  public enum Order {
    SCORE,
    FREQUENCY
  }

  public enum Distance {
    INTERNAL,
    DAMERAU_LEVENSHTEIN,
    LEVENSHTEIN,
    JARO_WINKLER,
    NGRAM
  }

  static SpellCheck parse(Options options) {
    float accuracy = (float) options.number("accuracy", 0.5);
    if (!(accuracy >= 0 && accuracy <= 1)) {
      throw EngineException.illegalArgument("accuracy must be between 0 and 1");
    }
    return new SpellCheck(
        options.choice("suggest_mode", Mode.MISSING),
        options.choice("sort", Order.SCORE),
        options.choice("string_distance", Distance.INTERNAL),
        accuracy,
        Suggestion.count(options, "max_edits", 2, 1, 2),
        Suggestion.count(options, "max_inspections", 5, 0, Suggestion.MAX_SIZE),
        frequency(options, "max_term_freq", 0.01),
        frequency(options, "min_doc_freq", 0),
        Suggestion.count(options, "prefix_length", 1, 0, Integer.MAX_VALUE),
        Suggestion.count(options, "min_word_length", 4, 1, MAX_WORD_LENGTH));
  }

  /** The postings of a field, which are empty unless it holds indexed strings. */
  static IndexReader postings(@Nullable Field field, ShardContext context) throws IOException {
    return field != null
            && field.isIndexed()
            && !field.isRuntime()
            && field.supports(Capability.PATTERN_QUERIES)
        ? TextIndex.searcher(context, field.path()).getIndexReader()
        : new MultiReader();
  }

  /**
   * The words like this one that at least {@code minDocs} documents have, or that share of them.
   */
  SuggestWord[] similar(Term word, int count, float minDocs, IndexReader postings)
      throws IOException {
    DirectSpellChecker checker = new DirectSpellChecker();
    checker.setLowerCaseTerms(false);
    checker.setAccuracy(accuracy);
    checker.setMaxEdits(maxEdits);
    checker.setMaxInspections(maxInspections);
    checker.setMaxQueryFrequency(maxTermFrequency);
    checker.setThresholdFrequency(minDocs);
    checker.setMinPrefix(prefixLength);
    checker.setMinQueryLength(minWordLength);
    checker.setMaxQueryLength(MAX_WORD_LENGTH);
    if (sort == Order.FREQUENCY) {
      checker.setComparator(new SuggestWordFrequencyComparator());
    }
    checker.setDistance(
        switch (distance) {
          case INTERNAL -> DirectSpellChecker.INTERNAL_LEVENSHTEIN;
          case DAMERAU_LEVENSHTEIN -> new LuceneLevenshteinDistance();
          case LEVENSHTEIN -> new LevenshteinDistance();
          case JARO_WINKLER -> new JaroWinklerDistance();
          case NGRAM -> new NGramDistance();
        });
    return maxInspections == 0
        ? new SuggestWord[0]
        : checker.suggestSimilar(
            word,
            count,
            postings,
            switch (mode) {
              case MISSING -> SuggestMode.SUGGEST_WHEN_NOT_IN_INDEX;
              case POPULAR -> SuggestMode.SUGGEST_MORE_POPULAR;
              case ALWAYS -> SuggestMode.SUGGEST_ALWAYS;
            });
  }

  private static float frequency(Options options, String name, double fallback) {
    float value = (float) options.number(name, fallback);
    if (!(value >= 0) || (value > 1 && value != Math.floor(value))) {
      throw EngineException.illegalArgument(
          "[" + name + "] must be a share from 0 to 1, or a whole number of documents");
    }
    return value;
  }
}
