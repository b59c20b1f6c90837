package dev.shardlab.aggregation;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.aggregation.result.Bucket;
import dev.shardlab.aggregation.result.Result;
import dev.shardlab.json.Json;
import java.util.List;

/** How the numbers of a {@code random_sampler}'s sample become estimates for all documents. */
public record Sampling(double probability) {
  public static final Sampling NONE = new Sampling(1);

  /** The counts that a list of buckets, or one of its buckets, has beside its {@code doc_count}. */
  private static final List<String> COUNTS =
      List.of("doc_count", "bg_count", "sum_other_doc_count", "doc_count_error_upper_bound");

  public long scaleUp(long count) {
    return isNone() ? count : Math.round(scaleUp((double) count));
  }

  public double scaleUp(double sum) {
    return sum * (1 / probability);
  }

  /** The count in the sample that stands for this one. */
  public long scaleDown(long count) {
    return isNone() ? count : Math.round(count * probability);
  }

  /** Scales the counts of a result's own buckets. The results inside them are scaled already. */
  Result scaleUpBuckets(Result result) {
    if (isNone()) {
      return result;
    }
    if (result instanceof Result.Single single) {
      return new Result.Single(single.type(), scaleUp(single.docCount()), single.children());
    }
    if (result instanceof Result.Buckets list) {
      return new Result.Buckets(
          list.type(),
          scaleUpCounts(list.header()),
          list.buckets().stream().map(this::scaleUpBucket).toList(),
          list.keyed());
    }
    return result;
  }

  private boolean isNone() {
    return probability == 1;
  }

  private Bucket scaleUpBucket(Bucket bucket) {
    return new Bucket(
        bucket.key(),
        bucket.label(),
        scaleUp(bucket.docCount()),
        scaleUpCounts(bucket.fields()),
        bucket.children());
  }

  /** An error bound of -1, which means "unknown", is scaled too, as the engine does. */
  private ObjectNode scaleUpCounts(ObjectNode fields) {
    ObjectNode scaled = Json.object().setAll(fields);
    COUNTS.stream()
        .filter(fields::has)
        .forEach(name -> scaled.put(name, scaleUp(fields.path(name).asLong())));
    return scaled;
  }
}
