package dev.shardlab.counts;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.aggregation.Aggregation;
import dev.shardlab.aggregation.Aggregations;
import dev.shardlab.aggregation.terms.KeyStyle;
import dev.shardlab.aggregation.terms.Term;
import dev.shardlab.aggregation.terms.Terms;
import dev.shardlab.question.Outline;
import dev.shardlab.question.Question;
import dev.shardlab.search.SearchRequest;
import dev.shardlab.search.TermsReduce;
import dev.shardlab.trial.Experiment;
import dev.shardlab.trial.ImaginedCluster;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Takes the counts of a list from an experiment's documents, where trials on them would give the
 * same odds.
 */
public final class CorpusCounts {
  /** With fewer, trials on the documents are quick enough. */
  private static final int FEWEST_DOCUMENTS = 50_000;

  /** How many times as many terms are listed as a shard sends, or as proved too few. */
  private static final int LISTING_FACTOR = 8;

  private static final int ALL_TERMS = Integer.MAX_VALUE;

  private CorpusCounts() {}

  /**
   * @param body a search for one list and nothing else
   * @return null where the documents are needed
   */
  public static @Nullable CountExperiment ifEquivalent(Experiment experiment, ObjectNode body) {
    return experiment.documents() < FEWEST_DOCUMENTS ? null : of(experiment, body);
  }

  /**
   * The same for trials of the request's own {@code shard_size}. It leaves out the terms that are
   * too rare for any shard to send them.
   */
  public static @Nullable CountExperiment forTrials(Experiment experiment, ObjectNode body) {
    return experiment.documents() < FEWEST_DOCUMENTS ? null : ofLeaders(experiment, body);
  }

  static @Nullable CountExperiment ofLeaders(Experiment experiment, ObjectNode body) {
    List<Aggregations.Named<Aggregation<?>>> all =
        experiment.parse(body).aggregations().aggregations();
    // A term that leads in one index may be rare in another, where its count is needed too.
    if (experiment.setup().shards().size() == 1
        && !all.isEmpty()
        && all.get(0).step() instanceof Terms list) {
      for (long most = (long) LISTING_FACTOR * list.limits().shardSize();
          most < SortKeys.MOST_TERMS;
          most *= LISTING_FACTOR) {
        CountExperiment counts = of(experiment, body, (int) most);
        if (counts == null || counts.coversShardSize()) {
          return counts;
        }
      }
    }
    return of(experiment, body);
  }

  static @Nullable CountExperiment of(Experiment experiment, ObjectNode body) {
    return of(experiment, body, ALL_TERMS);
  }

  private static @Nullable CountExperiment of(
      Experiment experiment, ObjectNode body, int mostTerms) {
    SearchRequest request = experiment.parse(body);
    List<Aggregations.Named<Aggregation<?>>> all = request.aggregations().aggregations();
    ImaginedCluster setup = experiment.setup();
    if (all.size() != 1
        || !request.aggregations().pipelines().isEmpty()
        || !(all.get(0).step() instanceof Terms list)
        || !CountExperiment.canModel(list)
        || list.sources().size() > 1
        || !list.children().isEmpty()
        || experiment.aggregatesIndexName(request)
        || body.has("terminate_after")
        || body.has("min_score")
        || setup.reduce() != TermsReduce.STOCK
        || !experiment.drawsEveryShard()) {
      return null;
    }
    ObjectNode listing = body.deepCopy();
    Question.definition(listing, List.of(all.get(0).name()))
        .withObjectProperty("terms")
        .put("shard_size", mostTerms);
    List<Terms.Partial> indices = new ArrayList<>();
    long matched =
        experiment
            .search(
                mostTerms == ALL_TERMS ? request.asExact() : experiment.parse(listing),
                experiment.together(),
                Integer.MAX_VALUE,
                (round, results) ->
                    results.forEach(
                        result ->
                            indices.add(
                                (Terms.Partial) requireNonNull(result.partials()).values().get(0))))
            .matched();
    List<Term> terms = indices.stream().flatMap(index -> index.terms().stream()).toList();
    // A document with several values, or with a _doc_count, takes them all to one shard.
    if (indices.size() != setup.shards().size()
        || terms.size() > SortKeys.MOST_TERMS
        || terms.stream().mapToLong(Term::docCount).sum()
                + indices.stream().mapToLong(Terms.Partial::otherDocs).sum()
            > matched
        || terms.stream().map(term -> term.key().getClass()).distinct().count() != 1) {
      return null;
    }
    IndexTermCounts counts =
        IndexTermCounts.of(
            indices.stream()
                .map(
                    index ->
                        new IndexTermCounts.Listing<>(
                            index.terms().stream()
                                .collect(Collectors.toMap(Term::key, Term::docCount)),
                            unlisted(index)))
                .toList(),
            KeyStyle::compare,
            Object::toString,
            Integer.MAX_VALUE);
    return new CountExperiment(
        Outline.of(all.get(0).name(), Outline.aggregationsOf(body).path(all.get(0).name())),
        list,
        counts,
        setup,
        experiment.slices());
  }

  /** The highest count that a term may have which was cut. */
  private static long unlisted(Terms.Partial index) {
    return index.otherDocs() == 0
        ? 0
        : index.terms().stream().mapToLong(Term::docCount).min().orElse(0);
  }
}
