package dev.shardlab.embed;

import dev.shardlab.advice.AccuracyTarget;
import dev.shardlab.cache.Lookups;
import dev.shardlab.lab.Lab;
import dev.shardlab.lab.Measurement;
import dev.shardlab.layout.Layout;
import dev.shardlab.metadata.IndexPattern;
import dev.shardlab.operation.ShardStats;
import dev.shardlab.question.Question;
import dev.shardlab.search.SearchRequest;
import dev.shardlab.trial.Experiment;
import dev.shardlab.trial.TrialShards;
import dev.shardlab.trial.WhatIf;
import dev.shardlab.truth.Truth;
import dev.shardlab.truth.Verdict;
import java.math.BigDecimal;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * Assertions on how a search will behave in production. A failure is a plain {@link
 * AssertionError}, so they work in any test framework.
 *
 * <pre>{@code
 * assertThatSearch(cluster, "flights", search).onShards(20).isWithin(0.01, 0.99);
 * }</pre>
 */
public final class SearchAssert {
  /** With only the fewest layouts that could show a share, one unlucky layout would fail a test. */
  private static final int LAYOUTS_MARGIN = 4;

  private final Shardlab cluster;
  private final String index;
  private final String search;
  private final WhatIf whatIf;

  private SearchAssert(Shardlab cluster, String index, String search, WhatIf whatIf) {
    this.cluster = cluster;
    this.index = index;
    this.search = search;
    this.whatIf = whatIf;
  }

  /**
   * Begins assertions on a search of an index as it is.
   *
   * @param search a JSON body
   */
  public static SearchAssert assertThatSearch(Shardlab cluster, String index, String search) {
    return new SearchAssert(cluster, index, search, WhatIf.AS_IT_IS);
  }

  /** Makes {@link #isExact} and {@link #isWithin} check as if the index had this many shards. */
  public SearchAssert onShards(int shards) {
    return new SearchAssert(cluster, index, search, Accuracy.onShards(shards));
  }

  /**
   * Asserts that the buckets, their order and every value are the true ones, with each document on
   * the shard that its id or routing gives it.
   */
  public SearchAssert isExact() {
    Accuracy accuracy = Accuracy.measure(cluster, index, search, whatIf);
    if (!accuracy.isExact()) {
      throw failure("Expected an exact answer.", accuracy);
    }
    return this;
  }

  /**
   * Asserts that the answer has the true buckets, and no value further off than the tolerance, in a
   * share of the layouts that generated ids would give. It passes only if the layouts that it tries
   * show that share with 95% confidence: for 0.99, it tries 1,196.
   *
   * @param tolerance a share of the true value: 0.01 is 1%
   * @param shareOfLayouts above 0, and up to 0.9999
   */
  public SearchAssert isWithin(double tolerance, double shareOfLayouts) {
    return cluster.withLab(lab -> tryLayouts(lab, new AccuracyTarget(shareOfLayouts, tolerance)));
  }

  /**
   * Sends the search twice, and asserts that every shard answers the second from its request cache.
   * Nothing else should search or change the index meanwhile.
   */
  public SearchAssert isServedFromRequestCache() {
    return cluster.withLab(
        lab -> {
          lab.cluster().refresh(index);
          send();
          Lookups before = lookups(lab);
          send();
          Lookups repeated = lookups(lab).since(before);
          if (repeated.hits() == 0 || !repeated.misses().isEmpty()) {
            throw new AssertionError(
                "Expected the repeated search to be served from the request cache, but %s of %s shards of %s were. Misses by reason: %s"
                    .formatted(repeated.hits(), repeated.total(), index, repeated.misses()));
          }
          return this;
        });
  }

  private SearchAssert tryLayouts(Lab lab, AccuracyTarget target) {
    Question question = Accuracy.question(search);
    // An answer with nothing in it to check would be right in every layout.
    Measurement once = lab.measure(index, question, whatIf, target.tolerance());
    if (!once.isRepeatable() || once.verdict().kind() == Verdict.Kind.UNCHECKED) {
      throw failure("Expected an answer that can be checked.", new Accuracy(index, once));
    }
    Experiment experiment = lab.experiment(index, whatIf, Layout.RANDOM);
    Truth truth = experiment.truth(question, experiment.together());
    SearchRequest request = experiment.parse(question.body());
    Function<TrialShards, Accuracy> measure =
        placement -> {
          Experiment.Answer answer = experiment.search(request, placement);
          return new Accuracy(
              index,
              Measurement.of(
                  experiment.setup().engine(),
                  placement.shardCount(),
                  answer.matched(),
                  truth.compare(answer.results()),
                  target.tolerance()));
        };
    Predicate<Accuracy> isGood =
        accuracy -> accuracy.hasRightKeys() && accuracy.worstError() <= target.tolerance();
    int layouts = target.fewestTrials() * LAYOUTS_MARGIN;
    List<Boolean> good = experiment.repeat("", 0, layouts, measure.andThen(isGood::test));
    long missed = good.stream().filter(each -> !each).count();
    if (missed > target.allowedFailures(layouts)) {
      throw failure(
          "Expected the true buckets, with values within %s, in %s of trials, but %s of %s missed (%s may). The first:"
              .formatted(
                  percent(target.tolerance()),
                  percent(target.confidence()),
                  missed,
                  layouts,
                  target.allowedFailures(layouts)),
          measure.apply(experiment.place(good.indexOf(false))));
    }
    return this;
  }

  private Lookups lookups(Lab lab) {
    return ShardStats.sum(lab.cluster().execute(ShardStats.of(IndexPattern.of(index))))
        .requestCache()
        .lookups();
  }

  /** Each copy of a shard has a cache of its own, so the preference keeps to one. */
  private void send() {
    String path =
        "/" + URLEncoder.encode(index, StandardCharsets.UTF_8) + "/_search?preference=same";
    String refusal = cluster.request("POST", path, search).refusal();
    if (refusal != null) {
      throw new IllegalArgumentException(refusal);
    }
  }

  private AssertionError failure(String headline, Accuracy accuracy) {
    return new AssertionError(headline + "\n\n" + accuracy + "\nSeed: " + cluster.seed());
  }

  private static String percent(double share) {
    return BigDecimal.valueOf(share).movePointRight(2).stripTrailingZeros().toPlainString() + "%";
  }
}
