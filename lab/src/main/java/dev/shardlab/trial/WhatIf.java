package dev.shardlab.trial;

import static java.util.Objects.requireNonNullElse;

import dev.shardlab.cluster.ClusterOptions;
import dev.shardlab.engine.Engine;
import dev.shardlab.engine.EngineException;
import dev.shardlab.input.RequestReads;
import dev.shardlab.layout.Layout;
import dev.shardlab.mapping.FieldRead;
import dev.shardlab.search.TermsReduce;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How a user wants an index to be imagined otherwise. Null leaves it as it is.
 *
 * @param trials how many layouts to try
 */
public record WhatIf(
    @Nullable Engine engine,
    @Nullable Integer shards,
    @Nullable Layout layout,
    @Nullable Integer segments,
    @Nullable Integer cores,
    @Nullable TermsReduce reduce,
    @Nullable Integer trials) {
  public static final WhatIf AS_IT_IS = new WhatIf(null, null, null, null, null, null, null);

  private static final int MOST_TRIALS = 1_000_000;

  public WhatIf {
    if (trials != null && (trials < 1 || trials > MOST_TRIALS)) {
      throw EngineException.illegalArgument(
          "[trials] must be from 1 to " + MOST_TRIALS + ", not " + trials);
    }
    ImaginedCluster.requireInRange("shards", requireNonNullElse(shards, 1));
    ImaginedCluster.requireInRange("segments", requireNonNullElse(segments, 1));
    ImaginedCluster.requireInRange("cores", requireNonNullElse(cores, 1));
  }

  public WhatIf withTrials(@Nullable Integer count) {
    return new WhatIf(engine, shards, layout, segments, cores, reduce, count);
  }

  /** Whether a single search can go to the cluster's own index. */
  public boolean changesNothing() {
    return Stream.of(engine, shards, layout, segments, cores, reduce).allMatch(Objects::isNull);
  }

  /** What the layout reads of each document. */
  public RequestReads reads() {
    return RequestReads.of(
        Stream.ofNullable(layout)
            .filter(own -> !own.field().isEmpty())
            .map(
                own ->
                    FieldRead.optional(
                        own.field(), own.isByTime() ? FieldRead.Use.DATE : FieldRead.Use.GROUP)));
  }

  /** Fills what is left open from the cluster, the index and the caller's usual layout. */
  public ImaginedCluster setup(
      ClusterOptions cluster, List<Integer> ownShards, long documents, Layout usual) {
    Engine imitated = requireNonNullElse(engine, cluster.engine());
    int nodeCores = requireNonNullElse(cores, cluster.cores());
    List<Integer> counts =
        shards == null ? ownShards : Collections.nCopies(ownShards.size(), shards);
    long docsPerShard = documents / counts.stream().mapToInt(Integer::intValue).sum();
    return new ImaginedCluster(
        imitated,
        counts,
        requireNonNullElse(layout, usual),
        requireNonNullElse(
            segments, ImaginedCluster.defaultSegments(imitated, nodeCores, docsPerShard)),
        nodeCores,
        requireNonNullElse(reduce, TermsReduce.STOCK),
        cluster.seed());
  }
}
