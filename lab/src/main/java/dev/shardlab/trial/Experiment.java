package dev.shardlab.trial;

import com.carrotsearch.hppc.BitMixer;
import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.aggregation.result.Results;
import dev.shardlab.engine.EngineException;
import dev.shardlab.field.Capability;
import dev.shardlab.fielddata.Shortcut;
import dev.shardlab.fielddata.Shortcuts;
import dev.shardlab.input.Progress;
import dev.shardlab.layout.Layout;
import dev.shardlab.mapping.FieldRead;
import dev.shardlab.mapping.Mapping;
import dev.shardlab.mapping.MetaFields;
import dev.shardlab.memory.SearchBudget;
import dev.shardlab.query.CachedFilters;
import dev.shardlab.query.ParseContext;
import dev.shardlab.query.SearchEnvironment;
import dev.shardlab.query.SliceSettings;
import dev.shardlab.question.Question;
import dev.shardlab.search.LocalSearch;
import dev.shardlab.search.SearchRequest;
import dev.shardlab.search.SearchResponse;
import dev.shardlab.search.ShardResult;
import dev.shardlab.search.ShardSearch;
import dev.shardlab.search.TermsReduce;
import dev.shardlab.segment.IndexIdentity;
import dev.shardlab.segment.Snapshot;
import dev.shardlab.truth.Truth;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/**
 * The documents of some indices, in an imagined cluster. It searches with the code that the actors
 * call, on the caller's thread. Trial number n is the same layout on every call, whichever thread
 * asks.
 */
public final class Experiment {
  /** A generous guess at what one trial holds for each document. */
  static final int TRIAL_BYTES_A_DOCUMENT = 24;

  /** The same for a shard whose columns are fetched from other JVMs. */
  private static final int FETCHED_BYTES_A_DOCUMENT = 64;

  /** A trial's shard does not last long enough to repay a hash for each of its documents. */
  private static final Shortcuts WITHOUT_DOC_HASHES =
      new Shortcuts(Set.of(Shortcut.DOC_HASHES), false, taken -> {});

  /** A search's answer, and how many documents its query found. */
  public record Answer(Results results, long matched) {}

  /** Where a shard of the whole search comes from. */
  private record Origin(int index, int shard) {}

  private final List<Corpus> corpora;
  private final ImaginedCluster setup;
  private final ClusterContext context;
  private final Progress progress;
  private final List<ImaginedIndex> indices;

  /** In the engines' order: by shard number, then by the name of the index. */
  private final List<Origin> origins;

  /**
   * @param corpora in order of name
   */
  public Experiment(
      List<Corpus> corpora, ImaginedCluster setup, ClusterContext context, Progress progress) {
    if (corpora.size() > 1 && setup.layout().isByTime()) {
      throw EngineException.illegalArgument(
          "the [layout] "
              + setup.layout()
              + " divides one index by time, but there are "
              + corpora.size()
              + " already");
    }
    this.corpora = corpora;
    this.setup = setup;
    this.context = context;
    this.progress = progress;
    this.indices =
        IntStream.range(0, corpora.size())
            .mapToObj(
                index -> new ImaginedIndex(corpora.get(index), setup, setup.shards().get(index)))
            .toList();
    this.origins =
        IntStream.range(0, indices.size())
            .boxed()
            .flatMap(
                index ->
                    IntStream.range(0, indices.get(index).shardCount())
                        .mapToObj(shard -> new Origin(index, shard)))
            .sorted(Comparator.comparingInt(Origin::shard))
            .toList();
  }

  public Experiment with(ImaginedCluster other) {
    return new Experiment(corpora, other, context, progress);
  }

  public ImaginedCluster setup() {
    return setup;
  }

  public long documents() {
    return corpora.stream().mapToLong(Corpus::size).sum();
  }

  public int shardCount() {
    return origins.size();
  }

  /** By the name of each index that a search goes to. */
  public Map<String, Mapping> mappings() {
    Map<String, Mapping> mappings = new LinkedHashMap<>();
    indices.forEach(index -> index.names().forEach(name -> mappings.put(name, index.mapping())));
    return mappings;
  }

  /** Whether the engine would aggregate the name of an index in place of some field's values. */
  public boolean aggregatesIndexName(SearchRequest request) {
    return request
        .aggregations()
        .reads()
        .filter(read -> read.role() == FieldRead.Role.VALUES)
        .flatMap(read -> indices.stream().map(index -> index.mapping().field(read.name())))
        .anyMatch(field -> field != null && field.supports(Capability.AGGREGATED_AS_INDEX_NAME));
  }

  public int maxBuckets() {
    return context.maxBuckets();
  }

  /** False if ids or routing decide every document's shard, or there is no other to go to. */
  public boolean layoutsDiffer() {
    return indices.stream().anyMatch(ImaginedIndex::leavesAnyToChance);
  }

  /** How many parts of a shard are cut apart from each other. */
  public int slices() {
    return indices.stream()
        .mapToInt(
            index ->
                setup.slices(
                    SliceSettings.NONE.under(index.mapping().settings()::get),
                    documents() / shardCount()))
        .max()
        .orElseThrow();
  }

  /** Whether chance alone decides each document's shard. */
  public boolean drawsEveryShard() {
    return setup.layout().equals(Layout.RANDOM)
        && isHeld()
        && corpora.stream()
            .allMatch(corpus -> corpus.whole().column(MetaFields.ROUTING).valueCount() == 0);
  }

  public TrialShards place(int trial) {
    long seed = BitMixer.mix64(BitMixer.mix64(setup.seed()) + trial);
    List<ImaginedIndex.Drawn> drawn =
        IntStream.range(0, indices.size())
            .mapToObj(
                index -> indices.get(index).draw(index == 0 ? seed : BitMixer.mix64(seed + index)))
            .toList();
    return new TrialShards(
        origins.size(),
        number ->
            drawn.get(origins.get(number).index()).shards().apply(origins.get(number).shard()),
        drawn.get(0).sketchSeed(),
        canHold(documents()));
  }

  /** Whether this JVM has room for imagined shards of so many documents. */
  public boolean canHold(long documents) {
    return isHeld() || hasRoom(documents * FETCHED_BYTES_A_DOCUMENT);
  }

  static boolean hasRoom(long bytes) {
    return bytes <= Runtime.getRuntime().maxMemory() / 2;
  }

  public SearchRequest parse(JsonNode body) {
    return SearchRequest.parse(body, Map.of(), new ParseContext(setup.engine(), context.scripts()));
  }

  public Answer search(SearchRequest request, TrialShards placement) {
    return search(request, placement, maxBuckets(), (round, results) -> {});
  }

  /**
   * Throws the error of the first shard that fails.
   *
   * @param listener hears each round's request, and what the shards answered
   */
  public Answer search(
      SearchRequest request,
      TrialShards placement,
      int maxBuckets,
      BiConsumer<SearchRequest, List<ShardResult>> listener) {
    SearchResponse response = respond(request, placement, maxBuckets, listener);
    if (!response.shards().failures().isEmpty()) {
      throw response.shards().failures().get(0).reason();
    }
    return new Answer(
        Objects.requireNonNullElse(response.aggregations(), Results.NONE), response.hits().total());
  }

  /** The same as a cluster answers it: without the shards that fail, unless all do. */
  public SearchResponse respond(
      SearchRequest request,
      TrialShards placement,
      int maxBuckets,
      BiConsumer<SearchRequest, List<ShardResult>> listener) {
    return new LocalSearch(
            environment(placement),
            request.exact() ? TermsReduce.STOCK : setup.reduce(),
            maxBuckets)
        .run(
            request,
            placement.shardCount(),
            number -> withAliasFilter(placement.shard(number)),
            (round, outcomes) ->
                listener.accept(
                    round, outcomes.stream().map(ShardSearch.Outcome::result).toList()));
  }

  /**
   * The cheapest shards that give the truth. Indices by time stay, since a search can name them.
   */
  public TrialShards together() {
    if (setup.layout().isByTime() || !canHold(documents())) {
      return place(0);
    }
    return new TrialShards(
        indices.size(), indices.stream().map(ImaginedIndex::whole).toList()::get, 0, true);
  }

  public Truth truth(Question question, TrialShards placement) {
    return Truth.of(question, body -> search(parse(body).asExact(), placement).results());
  }

  /**
   * Runs so many trials on all cores, or on as many as there is memory for.
   *
   * @param job what the progress bar calls it
   * @return the results in the order of the trials
   */
  public <R> List<R> repeat(String job, int first, int count, Function<TrialShards, R> trial) {
    return repeat(done -> progress.update(job, done, count), first, count, trial);
  }

  /** The same for one batch of a job of {@code total} trials, which began with trial 0. */
  public <R> List<R> carryOn(
      String job, int first, int count, int total, Function<TrialShards, R> trial) {
    return repeat(done -> progress.update(job, (long) first + done, total), first, count, trial);
  }

  private <R> List<R> repeat(
      IntConsumer report, int first, int count, Function<TrialShards, R> trial) {
    Runtime runtime = Runtime.getRuntime();
    long fit = runtime.maxMemory() / 2 / ((documents() + 1) * TRIAL_BYTES_A_DOCUMENT);
    // The shards of another JVM keep one assignment at a time.
    int most = isHeld() ? runtime.availableProcessors() : 1;
    int workers = (int) Math.max(1, Math.min(fit, most));
    AtomicReferenceArray<R> results = new AtomicReferenceArray<>(count);
    AtomicInteger taken = new AtomicInteger();
    AtomicInteger done = new AtomicInteger();
    Runnable work =
        () -> {
          try {
            for (int next; (next = taken.getAndIncrement()) < count; ) {
              results.set(next, trial.apply(place(first + next)));
              synchronized (progress) {
                report.accept(done.incrementAndGet());
              }
            }
          } finally {
            taken.set(count); // After a failure, the other workers stop too.
          }
        };
    Collections.nCopies(workers, work).parallelStream().forEach(Runnable::run);
    return IntStream.range(0, count).mapToObj(results::get).toList();
  }

  private boolean isHeld() {
    return corpora.stream().allMatch(LocalCorpus.class::isInstance);
  }

  private LocalSearch.Target withAliasFilter(Snapshot shard) {
    String index = corpora.size() == 1 ? corpora.get(0).name() : shard.indexName();
    IndexIdentity identity = context.identities().get(shard.indexName());
    return new LocalSearch.Target(
        identity == null ? shard : shard.withIndex(identity), context.aliasFilters().get(index));
  }

  private SearchEnvironment environment(TrialShards placement) {
    return new SearchEnvironment(
        setup.engine(),
        context.nowMillis(),
        placement.seed(),
        setup.cores(),
        SearchBudget.unlimited(),
        CachedFilters.NONE,
        placement.shardCount() > indices.size() ? WITHOUT_DOC_HASHES : Shortcuts.AUTOMATIC);
  }
}
