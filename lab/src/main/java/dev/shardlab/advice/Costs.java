package dev.shardlab.advice;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.aggregation.Partials;
import dev.shardlab.aggregation.bucket.KeyedBuckets;
import dev.shardlab.aggregation.terms.Term;
import dev.shardlab.aggregation.terms.Terms;
import dev.shardlab.search.SearchRequest;
import dev.shardlab.search.ShardResult;
import dev.shardlab.search.Traffic;
import dev.shardlab.trial.Experiment;
import dev.shardlab.trial.TrialShards;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Measures what a search takes. */
final class Costs {
  private static final int MOST_RUNS = 20;
  private static final long PATIENCE_NANOS = Duration.ofMillis(50).toNanos();

  private long buckets;
  private Traffic traffic = Traffic.NONE;

  private Costs() {}

  /** The time is the best of a few runs, on shards that are already gathered. */
  static Cost of(Experiment experiment, JsonNode body) {
    SearchRequest request = experiment.parse(body);
    TrialShards placement = experiment.place(0).held();
    Costs costs = new Costs();
    experiment.search(request, placement, experiment.maxBuckets(), costs::add);
    long best = Long.MAX_VALUE;
    for (long run = 0, spent = 0; run < MOST_RUNS && spent < PATIENCE_NANOS; run++) {
      long start = System.nanoTime();
      experiment.search(request, placement);
      long took = System.nanoTime() - start;
      best = Math.min(best, took);
      spent += took;
    }
    return new Cost(costs.buckets, costs.traffic.bytes(), costs.traffic.rounds(), best / 1e6);
  }

  /** How many buckets the shards send. */
  static long buckets(Experiment experiment, JsonNode body, TrialShards placement) {
    Costs costs = new Costs();
    experiment.search(
        experiment.parse(body),
        placement,
        experiment.maxBuckets(),
        (request, results) -> costs.count(results));
    return costs.buckets;
  }

  private void add(SearchRequest request, List<ShardResult> results) {
    traffic = traffic.plusRound(request, results);
    count(results);
  }

  private void count(List<ShardResult> results) {
    results.forEach(result -> buckets += bucketsIn(result.partials()));
  }

  private static long bucketsIn(@Nullable Object partial) {
    if (partial instanceof Partials level) {
      return bucketsIn(level.values());
    }
    if (partial instanceof List<?> list) {
      return list.stream().mapToLong(Costs::bucketsIn).sum();
    }
    if (partial instanceof Term term) {
      return 1 + bucketsIn(term.parts());
    }
    if (partial instanceof Terms.Partial terms) {
      return bucketsIn(terms.terms());
    }
    if (partial instanceof KeyedBuckets keyed) {
      return keyed.keys().length + bucketsIn(keyed.children());
    }
    return partial instanceof Record other ? bucketsInComponents(other) : 0;
  }

  /** The other partials differ in shape, but each holds one {@link Partials} for each bucket. */
  private static long bucketsInComponents(Record partial) {
    long buckets = 0;
    for (RecordComponent component : partial.getClass().getRecordComponents()) {
      Method accessor = component.getAccessor();
      accessor.setAccessible(true);
      try {
        Object value = accessor.invoke(partial);
        buckets += (value instanceof Partials ? 1 : 0) + bucketsIn(value);
      } catch (ReflectiveOperationException e) {
        throw new LinkageError("cannot read " + component, e);
      }
    }
    return buckets;
  }
}
