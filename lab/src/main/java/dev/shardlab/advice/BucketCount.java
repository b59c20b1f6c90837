package dev.shardlab.advice;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.aggregation.result.Result;
import dev.shardlab.aggregation.result.Results;
import dev.shardlab.engine.EngineException;
import dev.shardlab.question.Question;
import dev.shardlab.trial.Experiment;
import dev.shardlab.trial.TrialShards;
import org.jspecify.annotations.Nullable;

/** Counts the buckets of a request that {@code search.max_buckets} refuses. */
final class BucketCount {
  /** The buckets must be built to be counted, and this many take some hundreds of megabytes. */
  private static final int MOST_COUNTED = 1_000_000;

  private BucketCount() {}

  /** Null if the request is within the limit. */
  static Advice.@Nullable Overflow overflow(Experiment experiment, Question question) {
    TrialShards placement = experiment.place(0).held();
    int limit = experiment.maxBuckets();
    if (answer(experiment, question.body(), placement, limit) != null) {
      return null;
    }
    // Buckets count towards the limit before any pipeline drops them.
    int most = Math.max(MOST_COUNTED, limit);
    Results answer =
        answer(experiment, SearchBodies.withoutPipelines(question.body()), placement, most);
    return answer == null
        ? new Advice.Overflow(limit, most, false)
        : new Advice.Overflow(limit, count(answer), true);
  }

  static boolean isOverflow(EngineException refusal) {
    return refusal.type().equals("too_many_buckets_exception");
  }

  private static @Nullable Results answer(
      Experiment experiment, JsonNode body, TrialShards placement, int limit) {
    try {
      return experiment
          .search(experiment.parse(body), placement, limit, (request, results) -> {})
          .results();
    } catch (EngineException e) {
      if (isOverflow(e)) {
        return null;
      }
      throw e;
    }
  }

  private static long count(Results level) {
    long count = 0;
    for (Results.Entry entry : level.entries()) {
      if (entry.result() instanceof Result.Single single) {
        count += count(single.children());
      } else if (entry.result() instanceof Result.Buckets list) {
        count += list.buckets().stream().mapToLong(bucket -> 1 + count(bucket.children())).sum();
      }
    }
    return count;
  }
}
