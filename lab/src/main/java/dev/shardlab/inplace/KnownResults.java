package dev.shardlab.inplace;

import dev.shardlab.aggregation.result.Bucket;
import dev.shardlab.aggregation.result.Result;
import dev.shardlab.aggregation.result.Results;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the cluster has already said about the inside of one bucket.
 *
 * @param reported in the answer to the user's request, perhaps from part of the bucket's documents
 * @param whole from all its documents, so that the exact aggregations among them are true
 */
record KnownResults(Results reported, Results whole) {
  /** The same for each bucket of one list. */
  record Buckets(Map<Object, Bucket> reported, Map<Object, Bucket> whole) {
    static Buckets of(@Nullable Result reported, @Nullable Result whole) {
      return new Buckets(byKey(reported), byKey(whole));
    }

    /** A bucket that has as many documents as it should has them all. */
    KnownResults inside(Bucket exact) {
      Bucket own = reported.get(exact.key());
      Results complete =
          Stream.of(own, whole.get(exact.key()))
              .filter(bucket -> bucket != null && bucket.docCount() == exact.docCount())
              .map(Bucket::children)
              .findFirst()
              .orElse(Results.NONE);
      return new KnownResults(own == null ? Results.NONE : own.children(), complete);
    }

    private static Map<Object, Bucket> byKey(@Nullable Result result) {
      Map<Object, Bucket> buckets = new LinkedHashMap<>();
      if (result instanceof Result.Buckets list) {
        list.buckets().forEach(bucket -> buckets.put(bucket.key(), bucket));
      }
      return buckets;
    }
  }
}
