package dev.shardlab.lab;

import static java.util.Objects.requireNonNull;

import dev.shardlab.advice.AccuracyTarget;
import dev.shardlab.advice.Advice;
import dev.shardlab.advice.Adviser;
import dev.shardlab.advice.Explainer;
import dev.shardlab.advice.TermExplanation;
import dev.shardlab.cluster.Cluster;
import dev.shardlab.cluster.ClusterOptions;
import dev.shardlab.counts.CorpusCounts;
import dev.shardlab.counts.CountExperiment;
import dev.shardlab.counts.CountTrials;
import dev.shardlab.engine.Engine;
import dev.shardlab.engine.EngineException;
import dev.shardlab.input.Progress;
import dev.shardlab.layout.Layout;
import dev.shardlab.mapping.Mapping;
import dev.shardlab.metadata.ClusterState;
import dev.shardlab.metadata.IndexMetadata;
import dev.shardlab.metadata.IndexPattern;
import dev.shardlab.operation.Broadcast;
import dev.shardlab.operation.Search;
import dev.shardlab.operation.SearchScope;
import dev.shardlab.query.ParseContext;
import dev.shardlab.query.Query;
import dev.shardlab.query.SearchEnvironment;
import dev.shardlab.question.Outline;
import dev.shardlab.question.Question;
import dev.shardlab.remote.JoinOptions;
import dev.shardlab.rest.RestApi;
import dev.shardlab.rest.RestResponse;
import dev.shardlab.search.LocalSearch;
import dev.shardlab.search.SearchRequest;
import dev.shardlab.search.SearchResponse;
import dev.shardlab.search.ShardResult;
import dev.shardlab.search.TermsReduce;
import dev.shardlab.search.Traffic;
import dev.shardlab.segment.Segment;
import dev.shardlab.segment.ShardAssembler;
import dev.shardlab.shard.StoreTask;
import dev.shardlab.trial.ClusterContext;
import dev.shardlab.trial.Corpus;
import dev.shardlab.trial.Experiment;
import dev.shardlab.trial.Trials;
import dev.shardlab.trial.WhatIf;
import dev.shardlab.truth.Verdict;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A cluster to experiment on. It starts in the background, while the first data is being read. */
public final class Lab implements Measurable, AutoCloseable {

  private final ExecutorService background = Executors.newSingleThreadExecutor();
  private final Engine engine;
  private final Progress progress;
  private final CompletableFuture<Cluster> starting;

  private final CorpusCache corpora = new CorpusCache();

  /** Whether the cluster is one of other JVMs, which outlives the lab. */
  private final boolean guest;

  private final IndexLoader loader = new IndexLoader(this, corpora, background);

  private @Nullable RestApi api;

  public Lab(ClusterOptions options, Progress progress) {
    this(options, null, progress);
  }

  /**
   * @param network leads to a distributed cluster; null to start one in this JVM
   */
  public Lab(ClusterOptions options, @Nullable JoinOptions network, Progress progress) {
    this.engine = options.engine();
    this.progress = progress;
    this.guest = network != null;
    this.starting =
        CompletableFuture.supplyAsync(
            () -> network == null ? Cluster.start(options) : Cluster.join(options, network),
            background);
  }

  /** Without waiting for a cluster of its own to start. */
  @Override
  public Engine engine() {
    return guest ? cluster().options().engine() : engine;
  }

  public boolean isGuest() {
    return guest;
  }

  public Cluster cluster() {
    return await(starting);
  }

  public Progress progress() {
    return progress;
  }

  public IndexLoader loader() {
    return loader;
  }

  /** One search of indices as they are goes through the cluster. Any other is an experiment. */
  @Override
  public Measurement measure(String index, Question question, WhatIf whatIf, double tolerance) {
    return question
        .source()
        .blame(
            () -> {
              // Scores come from each shard's own statistics, so the truth of a min_score takes one
              // shard.
              Measurement once =
                  whatIf.changesNothing()
                          && !question.body().has("min_score")
                          && indices(index).stream()
                              .noneMatch(each -> corpora.isDetached(each.name()))
                      ? Measurer.measure(inCluster(index), question, tolerance)
                      : measureFirstLayout(
                          experiment(index, whatIf, Layout.IDS),
                          question,
                          whatIf.reduce() != null,
                          tolerance);
              Integer trials = whatIf.trials();
              return trials == null
                      || !once.isRepeatable()
                      || once.verdict().kind() == Verdict.Kind.UNCHECKED
                  ? once
                  : once.with(
                      once.setup(),
                      once.traffic(),
                      trials(
                          experiment(index, whatIf, Layout.RANDOM), question, trials, tolerance));
            });
  }

  @Override
  public Advice advise(String index, Question question, WhatIf whatIf, AccuracyTarget target) {
    return experiment(
        index,
        question,
        whatIf,
        Layout.RANDOM,
        experiment -> Adviser.advise(experiment, question, target, whatIf.trials()));
  }

  @Override
  public List<TermExplanation> explain(
      String index, Question question, WhatIf whatIf, Explainer.Subject subject) {
    return experiment(
        index,
        question,
        whatIf,
        Layout.IDS,
        experiment -> Explainer.explain(experiment, question, subject));
  }

  /**
   * Takes the documents of an index, an alias or a pattern out of the cluster, to be laid out as
   * the whatIf says.
   *
   * @param usual the layout, unless the whatIf has one
   */
  public Experiment experiment(String index, WhatIf whatIf, Layout usual) {
    ClusterState state = cluster().state();
    ClusterOptions options = cluster().options();
    List<IndexMetadata> indices = indices(index);
    if (indices.isEmpty()) {
      throw EngineException.illegalArgument("no index matches [" + index + "]");
    }
    List<SearchScope.Target> targets =
        cluster()
            .execute(
                session ->
                    CompletableFuture.completedFuture(SearchScope.of(index).targets(session)));
    List<Integer> shards = indices.stream().map(IndexMetadata::shardCount).toList();
    if (targets.size() < shards.stream().mapToInt(Integer::intValue).sum()) {
      throw EngineException.unsupported("another layout of the routed alias [" + index + "]");
    }
    Map<String, Query> filters = new HashMap<>();
    targets.forEach(target -> filters.put(target.shard().index(), target.filter()));
    List<Corpus> documents = corpora.of(cluster(), indices);
    return new Experiment(
        documents,
        whatIf.setup(options, shards, documents.stream().mapToLong(Corpus::size).sum(), usual),
        new ClusterContext(
            state.scripts(),
            indices.stream()
                .collect(Collectors.toMap(IndexMetadata::name, IndexMetadata::identity)),
            filters,
            state.settings().maxBuckets(),
            options.clock().millis()),
        progress);
  }

  public RestResponse send(String method, String target, String body) {
    if (api == null) {
      api = new RestApi(cluster());
    }
    return api.handle(method, target, body);
  }

  @Override
  public void close() {
    if (guest) {
      await(
          CompletableFuture.runAsync(
              () -> {}, background)); // A last batch would create its index again.
    }
    background.shutdown();
    if (starting.handle((cluster, failure) -> failure != null).join()) {
      return; // Whoever needed the cluster has heard why there is none.
    }
    try {
      if (guest) {
        corpora.release();
        loader.deleteAll();
      }
    } finally {
      cluster().close();
    }
  }

  static <T> T await(CompletableFuture<T> future) {
    try {
      return future.join();
    } catch (CompletionException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    }
  }

  private List<IndexMetadata> indices(String expression) {
    return IndexPattern.of(expression).indices(cluster().state()).stream()
        .sorted(Comparator.comparing(IndexMetadata::name))
        .toList();
  }

  private <R> R experiment(
      String index, Question question, WhatIf whatIf, Layout usual, Function<Experiment, R> work) {
    return question
        .source()
        .blame(
            () -> {
              Experiment experiment = experiment(index, whatIf, usual);
              imagined(experiment, (request, results) -> {}).requireFieldsOf(question);
              if (experiment.aggregatesIndexName(experiment.parse(question.body()))) {
                throw EngineException.illegalArgument(
                    "OpenSearch aggregates the name of the index for a constant_keyword, whatever the shards do. Map the field as a keyword");
              }
              return work.apply(experiment);
            });
  }

  private static Trials trials(
      Experiment experiment, Question question, int count, double tolerance) {
    CountExperiment counts = CorpusCounts.forTrials(experiment, question.body());
    Outline list = question.outlines().get(0);
    return counts == null
        ? Trials.run(experiment, question, count, tolerance)
        : CountTrials.run(
            List.of(new CountTrials.ModelledList(List.of(list.name()), list, List.of(counts))),
            count,
            tolerance,
            List.of());
  }

  private Measurement measureFirstLayout(
      Experiment experiment, Question question, boolean withTraffic, double tolerance) {
    Traffic[] traffic = {Traffic.NONE};
    LocalIndices indices =
        imagined(
            experiment,
            (request, results) ->
                traffic[0] = withTraffic ? traffic[0].plusRound(request, results) : traffic[0]);
    return Measurer.measure(indices, question, tolerance)
        .with(experiment.setup(), withTraffic ? traffic[0] : null, null);
  }

  /**
   * @param listener hears the rounds of a search as the engine would make it
   */
  private LocalIndices imagined(
      Experiment experiment, BiConsumer<SearchRequest, List<ShardResult>> listener) {
    BiConsumer<SearchRequest, List<ShardResult>> deaf = (request, results) -> {};
    Function<SearchRequest, SearchResponse> together =
        request ->
            experiment.respond(request, experiment.together(), experiment.maxBuckets(), deaf);
    return new LocalIndices(
        experiment.setup().engine(),
        experiment.mappings(),
        experiment::parse,
        request ->
            experiment.respond(
                request,
                experiment.place(0),
                experiment.maxBuckets(),
                request.exact() ? deaf : listener),
        together,
        experiment.mappings().size() == 1
                && experiment.canHold(experiment.documents())
                && !experiment.setup().layout().isByTime()
            ? together
            : null,
        loader.loadsOf(experiment.mappings().keySet()));
  }

  /** Every search has the same {@code now}, or the truth would be of other documents. */
  private LocalIndices inCluster(String index) {
    Map<String, Mapping> mappings = new LinkedHashMap<>();
    indices(index).forEach(each -> mappings.put(each.name(), each.mapping()));
    cluster().execute(Broadcast.of(IndexPattern.of(index), new StoreTask.Refresh()));
    ParseContext context =
        new ParseContext(cluster().options().engine(), cluster().state().scripts());
    long nowMillis = cluster().options().clock().millis();
    Segment whole = loader.wholeOf(index);
    Function<SearchRequest, SearchResponse> search =
        request -> cluster().execute(new Search(SearchScope.of(index), request).at(nowMillis));
    return new LocalIndices(
        context.engine(),
        mappings,
        body -> SearchRequest.parse(body, Map.of(), context),
        search,
        search,
        whole == null || !requireNonNull(mappings.get(index)).indexSort().isEmpty()
            ? null
            : inOneShard(
                index,
                requireNonNull(mappings.get(index)),
                whole,
                nowMillis,
                cluster().state().settings().maxBuckets()),
        loader.loadsOf(mappings.keySet()));
  }

  private static Function<SearchRequest, SearchResponse> inOneShard(
      String index, Mapping mapping, Segment whole, long nowMillis, int maxBuckets) {
    LocalSearch search =
        new LocalSearch(
            SearchEnvironment.of(mapping.engine(), nowMillis, 0), TermsReduce.STOCK, maxBuckets);
    return request ->
        search.run(
            request,
            1,
            shard ->
                new LocalSearch.Target(ShardAssembler.of(index, 0, mapping, List.of(whole)), null),
            (round, outcomes) -> {});
  }
}
