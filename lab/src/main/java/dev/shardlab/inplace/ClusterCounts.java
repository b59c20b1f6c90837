package dev.shardlab.inplace;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.aggregation.Slicing;
import dev.shardlab.aggregation.result.Bucket;
import dev.shardlab.aggregation.terms.Terms;
import dev.shardlab.cluster.ClusterOptions;
import dev.shardlab.counts.CountExperiment;
import dev.shardlab.counts.CountTrials;
import dev.shardlab.counts.IndexTermCounts;
import dev.shardlab.engine.SliceTraits;
import dev.shardlab.input.remote.RemoteCluster;
import dev.shardlab.json.Json;
import dev.shardlab.layout.Layout;
import dev.shardlab.mapping.MetaFields;
import dev.shardlab.text.Words;
import dev.shardlab.trial.ImaginedCluster;
import dev.shardlab.trial.WhatIf;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Asks a real cluster for the term counts that trials need, and for no more of them than can
 * matter.
 */
public final class ClusterCounts {
  /** Beyond a list's end, the terms that come into it often enough to need true counts. */
  private static final int LIKELY_INTRUDERS = 50;

  private static final int FIRST_TERMS = 1_000;
  private static final int GROWTH = 8;

  /** Of all indices together, which this JVM has to hold. */
  private static final int MOST_TERMS = 1_000_000;

  /** The layouts that show whether enough terms were listed. */
  private static final int PILOT_TRIALS = 20;

  private final SearchSession session;
  private final SearchBatcher batcher;
  private final ImaginedCluster setup;
  private final int slices;
  private final BucketAccess indices = ProvedList.indexAccess();
  private final Set<String> assumptions = new LinkedHashSet<>();

  public ClusterCounts(SearchSession session, ImaginedCluster setup) {
    this.session = session;
    this.batcher = new SearchBatcher(session);
    this.setup = setup;
    this.slices =
        setup.engine().has(SliceTraits.CONCURRENT_SEGMENT_SEARCH)
            ? setup.slices(
                session.cluster().sliceSettings(session.target()),
                session.documents() / session.shards())
            : 1;
  }

  /** The cluster as it is, or with the user's changes, with random ids. */
  public static ImaginedCluster setupOf(
      SearchSession session, WhatIf whatIf, ClusterOptions options) {
    RemoteCluster cluster = session.cluster();
    boolean cutsSlices =
        cluster.engine().has(SliceTraits.CONCURRENT_SEGMENT_SEARCH)
            && new Slicing(
                    cluster.engine(), options.cores(), cluster.sliceSettings(session.target()))
                .cutsTerms();
    ImaginedCluster setup =
        whatIf.setup(
            options
                .withEngine(cluster.engine())
                .withCores(cutsSlices ? cluster.cores().orElse(options.cores()) : options.cores()),
            List.copyOf(session.shardCounts().values()),
            0,
            Layout.RANDOM);
    return cutsSlices && whatIf.segments() == null
        ? setup.withSegments(
            Math.min(
                ImaginedCluster.MOST,
                cluster.segmentsPerShard(session.target()).orElse(setup.segments())))
        : setup;
  }

  public int slices() {
    return slices;
  }

  /** For all the lists so far. */
  public List<String> assumptions() {
    return List.copyOf(assumptions);
  }

  /**
   * For trials of the list as it is written. Null if counts cannot model it, or could not be had.
   */
  public CountTrials.@Nullable ModelledList forOdds(List<String> path, InPlaceTruth truth) {
    CountTrials.ModelledList list = model(path, truth, CountExperiment::coversShardSize);
    if (list != null && !list.occurrences().stream().allMatch(CountExperiment::coversShardSize)) {
      assumptions.add(
          "The rarest terms of "
              + String.join(">", path)
              + " were not counted, so its odds may be too good.");
    }
    return list;
  }

  /** For finding the {@code shard_size} that it needs. */
  public CountTrials.@Nullable ModelledList forAdvice(List<String> path, InPlaceTruth truth) {
    return model(
        path,
        truth,
        list ->
            IntStream.range(0, PILOT_TRIALS)
                .allMatch(trial -> list.need(trial) != CountExperiment.UNKNOWN));
  }

  private CountTrials.@Nullable ModelledList model(
      List<String> path, InPlaceTruth truth, Predicate<CountExperiment> isEnough) {
    List<ProvedList> lists =
        truth.lists().stream()
            .filter(list -> list.path().equals(path) && !list.ranked().isEmpty())
            .toList();
    if (lists.isEmpty() || !CountExperiment.canModel(lists.get(0).request().node().step())) {
      return null;
    }
    int size =
        Math.max(
            4 * lists.get(0).request().size() + LIKELY_INTRUDERS,
            Math.min(FIRST_TERMS, batcher.bucketLimit() / (lists.size() * session.names().size())));
    try {
      noteRouting(lists.get(0));
      List<CountExperiment> occurrences =
          batcher.await(
              SearchBatcher.all(
                  lists.stream()
                      .map(list -> fetch(list, leaders(list), size, lists.size(), isEnough))
                      .toList()));
      return new CountTrials.ModelledList(
          path, lists.get(0).request().node().outline(), occurrences);
    } catch (Unsettled e) {
      assumptions.add(
          "The term counts of " + String.join(">", path) + " could not be had. " + e.getMessage());
      return null;
    }
  }

  private void noteRouting(ProvedList list) {
    if (!assumptions.add(
        "Trials draw each term's documents onto the shards of their index, one by one, as generated ids do.")) {
      return;
    }
    ObjectNode routed = Json.object();
    routed.putObject("filter").putObject("exists").put("field", MetaFields.ROUTING);
    CompletableFuture<?> unused =
        batcher
            .ask(
                BucketScope.ofQuery(session.matched()),
                routed,
                new SearchBatcher.Weight(list.request().node().outline(), 1, 1))
            .thenAccept(
                json -> {
                  if (json.path("doc_count").asLong() > 0) {
                    assumptions.add(
                        "That does not hold for "
                            + Words.count(json.path("doc_count").asLong(), "document")
                            + " with a routing value. --copy takes them as they are.");
                  }
                });
  }

  /** The leading buckets, each with its exact count in each index. */
  private CompletableFuture<Map<Bucket, Map<String, Long>>> leaders(ProvedList list) {
    List<Bucket> leaders =
        list.ranked().stream()
            .limit(
                2L * list.request().size() + (list.parentKeys().isEmpty() ? LIKELY_INTRUDERS : 0))
            .toList();
    BucketAccess access = list.access().to(leaders);
    return SearchBatcher.all(
            leaders.stream()
                .map(
                    bucket ->
                        session.names().size() == 1
                            ? completedFuture(Map.of(session.names().get(0), bucket.docCount()))
                            : list.askByIndex(
                                batcher,
                                list.scope().inside(access, bucket.key(), bucket.docCount())))
                .toList())
        .thenApply(
            counts ->
                IntStream.range(0, leaders.size())
                    .boxed()
                    .collect(Collectors.toMap(leaders::get, counts::get)));
  }

  private CompletableFuture<CountExperiment> fetch(
      ProvedList list,
      CompletableFuture<Map<Bucket, Map<String, Long>>> leaders,
      int size,
      int occurrences,
      Predicate<CountExperiment> isEnough) {
    return SearchBatcher.all(
            session.names().stream()
                .map(
                    index -> list.askListing(batcher, list.scope(), indices, index, size, 2 * size))
                .toList())
        .thenCombine(leaders, (listings, exact) -> experiment(list, listings, exact))
        .thenCompose(
            experiment -> {
              int more = (int) Math.min(batcher.bucketLimit(), (long) GROWTH * size);
              double searches =
                  (double) more * occurrences * session.names().size() / batcher.bucketLimit();
              boolean canGrow =
                  more > size
                      && searches < session.searchesLeft() / 2.0
                      && (long) more * session.names().size() < MOST_TERMS;
              return canGrow && !experiment.counts().isComplete() && !isEnough.test(experiment)
                  ? fetch(list, leaders, more, occurrences, isEnough)
                  : completedFuture(experiment);
            });
  }

  private CountExperiment experiment(
      ProvedList list, List<JsonNode> listings, Map<Bucket, Map<String, Long>> leaders) {
    Map<Object, Bucket> buckets = new HashMap<>();
    List<IndexTermCounts.Listing<Object>> all = new ArrayList<>();
    for (JsonNode listing : listings) {
      String index = session.names().get(all.size());
      Map<Object, Long> counts = new HashMap<>();
      long last = 0;
      for (Bucket bucket : list.request().read(listing)) {
        buckets.putIfAbsent(bucket.key(), bucket);
        counts.put(bucket.key(), bucket.docCount());
        last = bucket.docCount();
      }
      leaders.forEach(
          (bucket, byIndex) -> {
            buckets.put(bucket.key(), bucket);
            counts.put(bucket.key(), byIndex.getOrDefault(index, 0L));
          });
      long unlisted =
          listing.path("sum_other_doc_count").asLong() == 0
              ? 0
              : last + Math.max(0, listing.path("doc_count_error_upper_bound").asLong());
      all.add(new IndexTermCounts.Listing<>(counts, unlisted));
    }
    Function<Object, Bucket> bucket = key -> requireNonNull(buckets.get(key));
    IndexTermCounts counts =
        IndexTermCounts.of(
            all,
            Comparator.comparing(bucket, new TrueOrder(list.request(), session).byKey()),
            key -> bucket.apply(key).label(),
            leaders.size());
    RequestNode node = list.request().node();
    return new CountExperiment(
        node.outline(), (Terms) requireNonNull(node.step()), counts, setup, slices);
  }
}
