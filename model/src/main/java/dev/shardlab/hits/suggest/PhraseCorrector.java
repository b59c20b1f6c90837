package dev.shardlab.hits.suggest;

import dev.shardlab.analysis.TokenStreams;
import dev.shardlab.engine.EngineException;
import dev.shardlab.json.Json;
import dev.shardlab.query.plan.TextIndex;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.PriorityQueue;
import java.util.StringJoiner;
import org.apache.lucene.analysis.shingle.ShingleFilter;
import org.apache.lucene.analysis.synonym.SynonymGraphFilter;
import org.apache.lucene.analysis.tokenattributes.PositionIncrementAttribute;
import org.apache.lucene.analysis.tokenattributes.PositionLengthAttribute;
import org.apache.lucene.analysis.tokenattributes.TermToBytesRefAttribute;
import org.apache.lucene.analysis.tokenattributes.TypeAttribute;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.MultiTerms;
import org.apache.lucene.index.Term;
import org.apache.lucene.index.Terms;
import org.jspecify.annotations.Nullable;

/** One phrase suggestion on one shard: tries the candidates for each word, and keeps the best. */
final class PhraseCorrector implements Smoothing.Counts {
  /** A way to spell the whole text. */
  record Correction(List<Candidate> words, double score) {
    /** With tags around each run of changed words. */
    String join(String preTag, String postTag) {
      StringJoiner text = new StringJoiner(" ");
      for (int at = 0; at < words.size(); at++) {
        boolean changed = !words.get(at).typed();
        boolean opens = changed && (at == 0 || words.get(at - 1).typed());
        boolean closes = changed && (at == words.size() - 1 || words.get(at + 1).typed());
        text.add((opens ? preTag : "") + words.get(at).word() + (closes ? postTag : ""));
      }
      return text.toString();
    }
  }

  private record Token(String word, boolean isSynonym) {}

  private record Place(Candidate typed, List<Candidate> others) {}

  private static final Comparator<Correction> BEST_FIRST =
      Comparator.comparingDouble((Correction correction) -> -correction.score())
          .thenComparing(correction -> correction.join("", ""));

  private final PhraseSuggester options;
  private final Suggester.Task task;
  private final List<CandidateGenerator.OnShard> generators = new ArrayList<>();
  private final @Nullable Terms terms;
  private final IndexReader postings;
  private final Map<String, Long> counted = new HashMap<>();
  private final List<Place> places = new ArrayList<>();
  private final PriorityQueue<Correction> kept = new PriorityQueue<>(BEST_FIRST.reversed());
  private int longestShingle = 1;
  private double cutoff = Double.MIN_VALUE;

  PhraseCorrector(PhraseSuggester options, Suggester.Task task) throws IOException {
    this.options = options;
    this.task = task;
    this.postings = SpellCheck.postings(task.field, task.context);
    this.terms = MultiTerms.getTerms(postings, task.field.path());
    List<CandidateGenerator> asked =
        options.generators().isEmpty()
            ? List.of(CandidateGenerator.parse(Json.object().put("field", task.field.path())))
            : options.generators();
    for (CandidateGenerator generator : asked) {
      CandidateGenerator.OnShard bound =
          generator.new OnShard(task.context, options.realWordLikelihood());
      if (bound.hasTerms()) {
        generators.add(bound);
      }
    }
  }

  /** Call it once. */
  List<Correction> best() throws IOException {
    if (terms == null || generators.isEmpty()) {
      return List.of();
    }
    for (Token token : analyse()) {
      if (!token.isSynonym() || places.isEmpty()) {
        places.add(new Place(generators.get(0).asTyped(token.word()), new ArrayList<>()));
      } else if (generators.get(0).documentsWith(token.word()) > 0) {
        places.get(places.size() - 1).others().add(generators.get(0).synonym(token.word()));
      }
    }
    if (places.isEmpty() || places.size() >= options.tokenLimit()) {
      return List.of();
    }
    Candidate[] path = new Candidate[places.size()];
    double asTyped = 0;
    for (int at = 0; at < path.length; at++) {
      addSpellings(places.get(at));
      path[at] = places.get(at).typed();
      asTyped += logChance(path, at);
    }
    if (options.confidence() > 0) {
      cutoff = Math.exp(asTyped) * options.confidence();
    }
    float errors = options.maxErrors();
    extend(path, 0, Math.max(1, errors >= 1 ? (int) errors : Math.round(errors * path.length)), 0);
    return kept.stream().sorted(BEST_FIRST).toList();
  }

  /** The score that a correction had to exceed. */
  double cutoff() {
    return cutoff;
  }

  @Override
  public long of(String... words) {
    return counted.computeIfAbsent(
        String.join(options.separator(), words),
        shingle ->
            TextIndex.inMemory(() -> postings.totalTermFreq(new Term(task.field.path(), shingle))));
  }

  @Override
  public long tokens() {
    return TextIndex.inMemory(Objects.requireNonNull(terms)::getSumTotalTermFreq);
  }

  /** Lucene knows it only for a single segment. Otherwise the engines count documents instead. */
  @Override
  public long distinctTerms() {
    long known = TextIndex.inMemory(Objects.requireNonNull(terms)::size);
    return known < 0 ? postings.maxDoc() : known;
  }

  private List<Token> analyse() {
    List<Token> tokens = new ArrayList<>();
    TokenStreams.walk(
        task.analyzer,
        task.asked.text(),
        stream -> {
          String type = stream.addAttribute(TypeAttribute.class).type();
          boolean isShingle = type.equals(ShingleFilter.DEFAULT_TOKEN_TYPE);
          if (isShingle) {
            longestShingle =
                Math.max(
                    longestShingle,
                    Math.max(
                        2, stream.addAttribute(PositionLengthAttribute.class).getPositionLength()));
          }
          if (!isShingle || !options.forceUnigrams()) {
            tokens.add(
                new Token(
                    stream.getAttribute(TermToBytesRefAttribute.class).getBytesRef().utf8ToString(),
                    type.equals(SynonymGraphFilter.TYPE_SYNONYM)
                        && stream
                                .addAttribute(PositionIncrementAttribute.class)
                                .getPositionIncrement()
                            == 0));
          }
        },
        end -> {});
    if (tokens.isEmpty() && longestShingle > 1) {
      throw EngineException.illegalArgument(
          "At least one unigram is required but all tokens were ngrams");
    }
    return tokens;
  }

  private void addSpellings(Place place) throws IOException {
    String typed = place.typed().word();
    Map<String, Candidate> byWord = new HashMap<>();
    place.others().forEach(synonym -> byWord.put(synonym.word(), synonym));
    for (CandidateGenerator.OnShard generator : generators) {
      task.context.budget().check();
      generator
          .otherSpellings(typed, generators.get(0).documentsWith(typed))
          .forEach(found -> byWord.put(found.word(), found));
    }
    place.others().clear();
    byWord.values().stream()
        .sorted(
            Comparator.comparingDouble((Candidate other) -> -other.rank())
                .thenComparing(Candidate::word))
        .limit(task.asked.shardSize())
        .forEach(place.others()::add);
  }

  private void extend(Candidate[] path, int at, int errorsLeft, double logSoFar) {
    task.context.budget().check();
    if (at == path.length) {
      keep(path, Math.exp(logSoFar));
      return;
    }
    path[at] = places.get(at).typed();
    extend(path, at + 1, errorsLeft, logSoFar + logChance(path, at));
    for (Candidate other : errorsLeft > 0 ? places.get(at).others() : List.<Candidate>of()) {
      path[at] = other;
      extend(path, at + 1, errorsLeft - 1, logSoFar + logChance(path, at));
    }
  }

  private void keep(Candidate[] path, double score) {
    if (score > cutoff) {
      kept.add(new Correction(List.of(path), score));
      if (kept.size() > task.asked.shardSize()) {
        kept.remove();
      }
    }
  }

  /** The engines add these to base 10, and raise e to the sum. */
  private double logChance(Candidate[] path, int at) {
    Smoothing smoothing = options.smoothing();
    String word = path[at].word();
    int gramSize = options.gramSize() > 0 ? options.gramSize() : longestShingle;
    double chance =
        switch (Math.min(gramSize, at + 1)) {
          case 1 -> smoothing.unigram(this, word);
          case 2 -> smoothing.bigram(this, path[at - 1], word);
          default -> smoothing.trigram(this, path[at - 2].word(), path[at - 1], word);
        };
    double similarity = path[at].similarity();
    return Math.log10((similarity == 1 ? options.realWordLikelihood() : similarity) * chance);
  }
}
