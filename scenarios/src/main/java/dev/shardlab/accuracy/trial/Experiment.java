package dev.shardlab.accuracy.trial;

import com.carrotsearch.hppc.BitMixer;
import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.accuracy.Question;
import dev.shardlab.accuracy.Truth;
import dev.shardlab.aggregation.ShardAggregator;
import dev.shardlab.aggregation.result.Results;
import dev.shardlab.fielddata.Shortcuts;
import dev.shardlab.input.Progress;
import dev.shardlab.layout.Deal;
import dev.shardlab.mapping.Mapping;
import dev.shardlab.memory.SearchBudget;
import dev.shardlab.operation.SearchScope;
import dev.shardlab.query.CachedFilters;
import dev.shardlab.query.MatchAll;
import dev.shardlab.query.ParseContext;
import dev.shardlab.query.SearchEnvironment;
import dev.shardlab.query.ShardContext;
import dev.shardlab.search.ReduceRounds;
import dev.shardlab.search.SearchReducer;
import dev.shardlab.search.SearchRequest;
import dev.shardlab.search.SearchResponse;
import dev.shardlab.search.ShardResult;
import dev.shardlab.search.ShardSearch;
import dev.shardlab.search.TermsReduce;
import dev.shardlab.segment.Snapshot;
import dev.shardlab.segment.Snapshots;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * A corpus in an imagined cluster. It searches with the code that the actors call, on the caller's
 * thread. Trial number n is the same layout on every call, whichever thread asks.
 */
public final class Experiment {
  /** A generous guess at what one trial holds for each document. */
  static final int TRIAL_BYTES_A_DOCUMENT = 24;

  /** The same for a shard whose columns are fetched from other JVMs. */
  private static final int FETCHED_BYTES_A_DOCUMENT = 64;

  /** A search's answer, and how many documents its query found. */
  public record Answer(Results results, long matched) {}

  private final Corpus corpus;
  private final Setup setup;
  private final Surroundings surroundings;
  private final Progress progress;
  private final Mapping mapping;
  private final Corpus.Table table;
  private final List<String> indices;

  public Experiment(Corpus corpus, Setup setup, Surroundings surroundings, Progress progress) {
    this.corpus = corpus;
    this.setup = setup;
    this.surroundings = surroundings;
    this.progress = progress;
    Mapping own = corpus.mapping();
    this.mapping =
        own.engine() == setup.engine()
            ? own
            : Mapping.parse(own.toJson(), own.settings(), setup.engine());
    this.table = corpus.seat(setup.layout(), setup.shards());
    this.indices = table.survey().indices(corpus.name(), setup.layout(), setup.shards());
  }

  public Experiment with(Setup other) {
    return new Experiment(corpus, other, surroundings, progress);
  }

  public Setup setup() {
    return setup;
  }

  public int documents() {
    return corpus.size();
  }

  public int maxBuckets() {
    return surroundings.maxBuckets();
  }

  /** False if ids or routing decide every document's shard, or there is no other to go to. */
  public boolean layoutsDiffer() {
    return setup.shards() > 1 && table.survey().leavesAnyToChance();
  }

  /** How many parts of a shard are cut apart from each other. */
  public int slices() {
    Snapshot empty = Snapshots.of(corpus.name(), 0, mapping, List.of());
    ShardContext shard = new ShardContext(empty, environment(0), new MatchAll(), false);
    return ShardAggregator.sliceCount(shard, setup.segments());
  }

  public Placement place(int trial) {
    long seed = BitMixer.mix64(BitMixer.mix64(setup.seed()) + trial);
    if (setup.shards() == 1 && setup.segments() == 1 && !setup.layout().isByTime()) {
      return Placement.whole(corpus, mapping, seed);
    }
    Deal deal = new Deal(setup.layout(), setup.shards(), table.survey(), corpus.arrivals(), seed);
    IntFunction<Corpus.Hand> hands = table.hands().apply(deal);
    return new Placement(
        indices.size() * setup.shards(),
        number ->
            Snapshots.of(
                indices.get(number % indices.size()),
                number / indices.size(),
                mapping,
                hands.apply(number).segments(setup.segments())),
        deal.sketchSeed(),
        canHold(documents()));
  }

  /** Whether this JVM has room for imagined shards of so many documents. */
  public boolean canHold(long documents) {
    return corpus instanceof HeldCorpus || hasRoom(documents * FETCHED_BYTES_A_DOCUMENT);
  }

  static boolean hasRoom(long bytes) {
    return bytes <= Runtime.getRuntime().maxMemory() / 2;
  }

  public SearchRequest parse(JsonNode body) {
    return SearchRequest.parse(
        body, Map.of(), new ParseContext(setup.engine(), surroundings.scripts()));
  }

  public Answer search(SearchRequest request, Placement placement) {
    return search(request, placement, maxBuckets(), (round, results) -> {});
  }

  /**
   * @param listener hears each round's request, and what the shards answered
   */
  public Answer search(
      SearchRequest request,
      Placement placement,
      int maxBuckets,
      BiConsumer<SearchRequest, List<ShardResult>> listener) {
    ReduceRounds round =
        ReduceRounds.start(request, request.exact() ? TermsReduce.STOCK : setup.reduce());
    while (true) {
      List<ShardResult> results = ask(round.request(), placement);
      listener.accept(round.request(), results);
      if (round.isLast()) {
        return reduce(round.request(), results, maxBuckets, placement.seed());
      }
      round = round.next(results);
    }
  }

  /**
   * The cheapest shards that give the truth. Indices by time stay, since a search can name them.
   */
  public Placement together() {
    return setup.layout().isByTime() || !canHold(documents())
        ? place(0)
        : Placement.whole(corpus, mapping, 0);
  }

  public Truth truth(Question question, Placement placement) {
    return Truth.of(question, body -> search(parse(body).asExact(), placement).results());
  }

  /**
   * Runs so many trials on all cores, or on as many as there is memory for.
   *
   * @param job what the progress bar calls it
   * @return the results in the order of the trials
   */
  public <R> List<R> repeat(String job, int first, int count, Function<Placement, R> trial) {
    return repeat(done -> progress.update(job, done, count), first, count, trial);
  }

  /** The same for one batch of a job of {@code total} trials, which began with trial 0. */
  public <R> List<R> carryOn(
      String job, int first, int count, int total, Function<Placement, R> trial) {
    return repeat(done -> progress.update(job, (long) first + done, total), first, count, trial);
  }

  private <R> List<R> repeat(
      IntConsumer report, int first, int count, Function<Placement, R> trial) {
    Runtime runtime = Runtime.getRuntime();
    long fit = runtime.maxMemory() / 2 / ((corpus.size() + 1L) * TRIAL_BYTES_A_DOCUMENT);
    // The shards of another JVM keep one deal at a time.
    int most = corpus instanceof HeldCorpus ? runtime.availableProcessors() : 1;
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

  private List<ShardResult> ask(SearchRequest request, Placement placement) {
    SearchEnvironment environment = environment(placement.seed());
    return IntStream.range(0, placement.shardCount())
        .mapToObj(shard -> ShardSearch.query(request, placement.shard(shard), environment).result())
        .toList();
  }

  private Answer reduce(
      SearchRequest request, List<ShardResult> results, int maxBuckets, long seed) {
    SearchReducer reducer =
        new SearchReducer(
            request,
            setup.engine(),
            SearchScope.DEFAULT_BATCHED_REDUCE_SIZE,
            maxBuckets,
            seed,
            SearchBudget.unlimited());
    for (int shard = 0; shard < results.size(); shard++) {
      reducer.add(shard, results.get(shard));
    }
    SearchResponse response =
        reducer
            .finish()
            .response(
                Map.of(),
                new SearchResponse.Shards(results.size(), results.size(), 0, List.of()),
                0);
    return new Answer(
        Objects.requireNonNullElse(response.aggregations(), Results.NONE), response.hits().total());
  }

  private SearchEnvironment environment(long seed) {
    return new SearchEnvironment(
        setup.engine(),
        surroundings.nowMillis(),
        seed,
        setup.cores(),
        SearchBudget.unlimited(),
        CachedFilters.NONE,
        Shortcuts.AUTOMATIC);
  }
}
