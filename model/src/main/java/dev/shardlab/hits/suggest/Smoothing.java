package dev.shardlab.hits.suggest;

import dev.shardlab.engine.EngineException;
import dev.shardlab.json.Options;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * How the phrase suggester estimates the chance of a word after one or two others.
 *
 * @param weights the discount, alpha, or the lambdas of unigrams, bigrams and trigrams
 */
public record Smoothing(Model model, List<Double> weights) {
  static final Smoothing DEFAULT = new Smoothing(Model.STUPID_BACKOFF, List.of((double) 0.4f));

  /** Keeps a count of 0 out of a denominator. */
  private static final double TINY = 1e-11;

  public enum Model {
    STUPID_BACKOFF,
    LAPLACE,
    LINEAR
  }

  /** What a shard's field holds. */
  interface Counts {
    /** How often the words occur in this order, as one shingle. */
    long of(String... words);

    long tokens();

    long distinctTerms();
  }

  static Smoothing parse(Options options) {
    List<Smoothing> given =
        Stream.of(
                options.object(
                    "stupid_backoff",
                    own ->
                        new Smoothing(Model.STUPID_BACKOFF, List.of(own.number("discount", 0.4)))),
                options.object(
                    "laplace",
                    own -> new Smoothing(Model.LAPLACE, List.of(own.number("alpha", 0.5)))),
                options.object("linear", Smoothing::linear),
                options.object("linear_interpolation", Smoothing::linear))
            .filter(Objects::nonNull)
            .toList();
    if (given.size() > 1 || !options.unread().isEmpty()) {
      throw EngineException.illegalArgument(
          "[smoothing] takes one of [stupid_backoff, laplace, linear]"
              + (options.unread().isEmpty() ? "" : ", not " + options.unread()));
    }
    return given.isEmpty() ? DEFAULT : given.get(0);
  }

  private static Smoothing linear(Options options) {
    List<Double> lambdas =
        Stream.of("unigram", "bigram", "trigram")
            .map(gram -> options.number(gram + "_lambda", 0))
            .toList();
    double sum = lambdas.get(0) + lambdas.get(1) + lambdas.get(2);
    if (!(Math.abs(sum - 1) <= 0.001) || Collections.min(lambdas) < 0) {
      throw EngineException.illegalArgument(
          "linear smoothing lambdas must not be negative, and must sum to 1");
    }
    return new Smoothing(Model.LINEAR, lambdas.stream().map(lambda -> lambda / sum).toList());
  }

  double unigram(Counts counts, String word) {
    double added = model == Model.LAPLACE ? weights.get(0) : 1;
    return (added + (double) counts.of(word))
        / ((double) counts.tokens() + added * (double) counts.distinctTerms());
  }

  double bigram(Counts counts, Candidate previous, String word) {
    double pairs = (double) counts.of(previous.word(), word);
    double before = (double) previous.occurrences();
    double weight = weights.get(0);
    return switch (model) {
      case STUPID_BACKOFF -> pairs == 0 ? weight * unigram(counts, word) : pairs / (before + TINY);
      case LAPLACE -> (weight + pairs) / (before + weight * (double) counts.distinctTerms());
      case LINEAR -> weights.get(1) * (pairs / (0.5 + before)) + weight * unigram(counts, word);
    };
  }

  double trigram(Counts counts, String first, Candidate previous, String word) {
    if (model == Model.LINEAR) {
      // The engines look these shingles up backwards.
      double share =
          (double) counts.of(word, previous.word(), first)
              / (1.0 + (double) counts.of(word, previous.word()));
      return weights.get(2) * share + bigram(counts, previous, word);
    }
    double pairs = (double) counts.of(previous.word(), word);
    double triples = (double) counts.of(first, previous.word(), word);
    double weight = weights.get(0);
    if (model == Model.LAPLACE) {
      return (weight + triples) / (pairs + weight * (double) counts.distinctTerms());
    } else if (pairs == 0) {
      return bigram(counts, previous, word);
    }
    return triples == 0 ? weight * bigram(counts, previous, word) : triples / (pairs + TINY);
  }
}
