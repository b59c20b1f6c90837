package dev.shardlab.advice;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.advice.Remedy.Kind;
import dev.shardlab.engine.EngineException;
import dev.shardlab.layout.Layout;
import dev.shardlab.search.ReduceRounds;
import dev.shardlab.search.TermsReduce;
import dev.shardlab.text.Words;
import dev.shardlab.trial.ImaginedCluster;
import dev.shardlab.trial.TrialShards;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/**
 * The ways to a right list that leave {@code shard_size} alone.
 *
 * @param body a search for just this list
 * @param trials for a way whose outcome depends on the layout
 */
record Alternatives(
    TargetCheck check, AccuracySetting setting, JsonNode body, ExactRequests exact, int trials) {

  private static final String TOO_LARGE = "gives a shard too large to try in this heap";

  /** The exact reduce is proven, so a few layouts only show it at work. */
  private static final int EXACT_TRIALS = 2;

  List<Remedy> all() {
    List<Remedy> remedies = new ArrayList<>();
    ImaginedCluster setup = check.experiment().setup();
    String kind = setting.outline().kind();
    if (setup.mostShards() > 1) {
      remedies.add(oneShard(setup));
    }
    if (setup.mostShards() > 1 && kind.equals("terms") && setting.options(body).has("field")) {
      remedies.add(routing(setup, setting.options(body).path("field").asText()));
    }
    remedies.add(fullSize());
    exact.composite().ifPresent(remedies::add);
    if (kind.endsWith("terms") && !kind.startsWith("significant")) {
      remedies.add(exactReduce(setup));
    }
    return remedies;
  }

  /** The indices stay as they are: nobody merges a year of daily ones to mend a list. */
  private Remedy oneShard(ImaginedCluster setup) {
    String label = indexCount() > 1 ? "one shard in each index" : "one shard";
    if (!check.experiment().canHold(check.experiment().documents())) {
      return untried(Kind.ONE_SHARD, label, TOO_LARGE);
    }
    TargetCheck single =
        check.in(
            setup
                .withShards(1)
                .withLayout(setup.layout().isByTime() ? setup.layout() : Layout.RANDOM));
    int slices = single.experiment().slices();
    return tried(
        Kind.ONE_SHARD,
        label,
        single,
        indexCount() > 1
            ? indicesStayApart()
            : slices > 1 ? "its " + slices + " slices are still cut apart" : "needs a reindex");
  }

  private int indexCount() {
    return check.experiment().mappings().size();
  }

  private String indicesStayApart() {
    return "the " + Words.number(indexCount()) + " indices are still cut apart";
  }

  private Remedy routing(ImaginedCluster setup, String field) {
    String label = "routing by " + field;
    TargetCheck routed;
    try {
      routed = check.in(setup.withLayout(setup.layout().routedBy(field)));
    } catch (EngineException e) {
      return untried(Kind.ROUTING, label, "needs one string or whole number in each document");
    }
    TrialShards placement = routed.experiment().place(0);
    long fullest =
        IntStream.range(0, placement.shardCount())
            .mapToLong(shard -> placement.shard(shard).rootCount())
            .max()
            .orElse(0);
    if (!routed.experiment().canHold(fullest)) {
      return untried(Kind.ROUTING, label, TOO_LARGE);
    }
    double load =
        (double) fullest * placement.shardCount() / Math.max(1, routed.experiment().documents());
    return tried(
        Kind.ROUTING,
        label,
        routed,
        indexCount() > 1
            ? indicesStayApart()
            : String.format(
                Locale.ROOT, "needs a reindex; one shard gets %.1f times its share", load));
  }

  private Remedy fullSize() {
    long size = exact.fullSize();
    String label = exact.fullSizeLabel();
    Remedy refused = untried(Kind.FULL_SIZE, label, "exceeds search.max_buckets");
    if (size > check.experiment().maxBuckets()) {
      return refused;
    }
    ObjectNode uncut = setting.set(body, size);

    try {
      // The head of the whole list is what the same shard_size gives under the old size.
      return new Remedy(
          Kind.FULL_SIZE,
          label,
          check.rate(List.of(setting), uncut, 0, 1),
          false,
          Costs.of(check.experiment(), new ExactRequests(setting, body, size).fullSizeRequest()),
          "the client gets every term",
          exact.fullSizeRequest());
    } catch (EngineException e) {
      if (BucketCount.isOverflow(e)) {
        return refused;
      }
      throw e;
    }
  }

  private Remedy exactReduce(ImaginedCluster setup) {
    String label = "exact reduce";
    try {
      ReduceRounds.start(check.experiment().parse(body), TermsReduce.EXACT);
    } catch (EngineException e) {
      return untried(Kind.EXACT_REDUCE, label, "only for top-level terms by descending count");
    }
    TargetCheck exact = check.in(setup.withReduce(TermsReduce.EXACT));
    Cost cost = Costs.of(exact.experiment(), body);
    return new Remedy(
        Kind.EXACT_REDUCE,
        label,
        exact.rate(List.of(setting), body, 0, EXACT_TRIALS),
        false,
        cost,
        cost.rounds() + " rounds; only Shardlab has it");
  }

  private Remedy tried(Kind kind, String label, TargetCheck other, String remark) {
    boolean varies = other.varies(setting);
    return new Remedy(
        kind,
        label,
        other.rate(List.of(setting), body, 0, varies ? trials : 1),
        varies,
        Costs.of(other.experiment(), body),
        remark);
  }

  private static Remedy untried(Kind kind, String label, String remark) {
    return new Remedy(kind, label, null, false, null, remark);
  }
}
