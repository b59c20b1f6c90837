package dev.shardlab.accuracy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.accuracy.advice.Advice;
import dev.shardlab.accuracy.advice.Adviser;
import dev.shardlab.accuracy.advice.Explainer;
import dev.shardlab.accuracy.advice.Explanation;
import dev.shardlab.accuracy.advice.Target;
import dev.shardlab.accuracy.trial.Corpus;
import dev.shardlab.accuracy.trial.Experiment;
import dev.shardlab.accuracy.trial.Plan;
import dev.shardlab.accuracy.trial.Surroundings;
import dev.shardlab.accuracy.trial.Trials;
import dev.shardlab.aggregation.result.Results;
import dev.shardlab.cluster.Cluster;
import dev.shardlab.cluster.ClusterOptions;
import dev.shardlab.engine.EngineException;
import dev.shardlab.input.Dataset;
import dev.shardlab.input.IndexDefinition;
import dev.shardlab.input.InputException;
import dev.shardlab.input.Place;
import dev.shardlab.input.Progress;
import dev.shardlab.input.Snippet;
import dev.shardlab.input.generate.GeneratedDataset;
import dev.shardlab.json.Json;
import dev.shardlab.layout.Layout;
import dev.shardlab.mapping.Mapping;
import dev.shardlab.metadata.Alias;
import dev.shardlab.metadata.ClusterState;
import dev.shardlab.metadata.IndexMetadata;
import dev.shardlab.metadata.IndexPattern;
import dev.shardlab.metadata.PutSettings;
import dev.shardlab.operation.ByQueryResponse;
import dev.shardlab.operation.Search;
import dev.shardlab.operation.SearchScope;
import dev.shardlab.remote.Network;
import dev.shardlab.rest.RestApi;
import dev.shardlab.rest.RestResponse;
import dev.shardlab.search.SearchRequest;
import dev.shardlab.search.SearchResponse;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A cluster to experiment on. It starts in the background, while the first data is being read. */
public final class Lab implements AutoCloseable {
  private static final String REFRESH_INTERVAL = "index.refresh_interval";

  private static final String REPLICAS = "index.number_of_replicas";
  private static final String LOADS_SOURCE = "index.shardlab.loads_source";

  private final ExecutorService background = Executors.newSingleThreadExecutor();
  private final Progress progress;
  private final CompletableFuture<Cluster> starting;

  private final Corpora corpora = new Corpora();

  /** Whether the cluster is one of other JVMs, which outlives the lab. */
  private final boolean guest;

  private final Set<String> created = new ConcurrentSkipListSet<>();

  private @Nullable RestApi api;

  public Lab(ClusterOptions options, Progress progress) {
    this(options, null, progress);
  }

  /**
   * @param network leads to a distributed cluster; null to start one in this JVM
   */
  public Lab(ClusterOptions options, @Nullable Network network, Progress progress) {
    this.progress = progress;
    this.guest = network != null;
    this.starting =
        CompletableFuture.supplyAsync(
            () -> network == null ? Cluster.start(options) : Cluster.join(options, network),
            background);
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

  /**
   * Creates an index and fills it.
   *
   * @param written what the user wrote about the index, to be blamed if the engine refuses it
   * @param rehearsals asked of the empty index, so that a typo in one does not wait for a long load
   * @param keepsSource false if only columns will be read
   */
  public Load load(
      String index,
      Dataset data,
      int shards,
      @Nullable Snippet written,
      List<Question> rehearsals,
      boolean keepsSource) {
    IndexDefinition whole = data.definition().withShards(shards);
    IndexDefinition definition =
        keepsSource ? whole : whole.withSettings(Json.object().put(LOADS_SOURCE, false));
    CompletableFuture<Cluster> ready =
        CompletableFuture.supplyAsync(
            () -> {
              Cluster cluster =
                  written == null
                      ? create(index, definition)
                      : written.blame(() -> create(index, definition));
              rehearsals.forEach(question -> rehearse(index, question));
              return cluster;
            },
            background);
    long sent = new Loader(index, data, ready, background).run(progress);
    if (sent == 0) {
      throw Place.of(data.name()).error("there are no documents in it");
    }
    long held = finish(index, definition);
    List<String> notes = new ArrayList<>(data.notes());
    if (held < sent) {
      notes.add(
          String.format(
              Locale.ROOT,
              "Ids repeat, so later documents replaced %,d of the %,d.",
              sent - held,
              sent));
    }
    return new Load(
        data.name(), index, held, shards, data.inferredTypes(), notes, data.pathsSeen());
  }

  /** Creates an index that can only be measured, in a fraction of the memory that shards take. */
  public Load loadColumns(String index, GeneratedDataset data, int shards, Snippet written) {
    Mapping mapping =
        written
            .blame(() -> create(index, data.definition().withShards(shards)))
            .state()
            .singleIndex(index)
            .mapping();
    Corpus corpus =
        written.blame(() -> ColumnLoader.load(index, mapping, data, background, progress));
    corpora.detach(index, corpus);
    return new Load(data.name(), index, corpus.size(), shards, Map.of(), List.of(), List.of());
  }

  /** Copies an index with its mapping and settings into a new one of so many shards. */
  public Load reindex(String from, String to, int shards) {
    Mapping mapping = cluster().state().singleIndex(from).mapping();
    IndexDefinition definition =
        new IndexDefinition(Json.object(), mapping.toJson())
            .withSettings(mapping.settings().toJson(true))
            .withShards(shards);
    cluster().refresh(from);
    ByQueryResponse copied = create(to, definition).reindex(from, to);
    if (!copied.failures().isEmpty()) {
      throw copied.failures().get(0).failure().toException();
    }
    return new Load(from, to, finish(to, definition), shards, Map.of(), List.of(), List.of());
  }

  public void delete(String index) {
    corpora.forget(index);
    cluster().deleteIndex(index);
  }

  /**
   * One search of an index as it is goes through the cluster. Any other is an experiment.
   *
   * @param pathsSeen names that the data has, to suggest in place of a misspelt field
   */
  public Measurement measure(String index, Question question, Plan plan, List<String> pathsSeen) {
    Measurement once =
        plan.changesNothing() && !corpora.isDetached(index)
            ? measureInCluster(index, question, pathsSeen)
            : experiment(
                index,
                question,
                plan,
                Layout.IDS,
                pathsSeen,
                experiment -> Measurement.of(experiment, question, plan.reduce() != null));
    Integer trials = plan.trials();
    return trials == null
        ? once
        : once.with(
            experiment(
                index,
                question,
                plan,
                Layout.RANDOM,
                pathsSeen,
                experiment -> Trials.run(experiment, question, trials)));
  }

  public Advice advise(
      String index, Question question, Plan plan, Target target, List<String> pathsSeen) {
    return experiment(
        index,
        question,
        plan,
        Layout.RANDOM,
        pathsSeen,
        experiment -> Adviser.advise(experiment, question, target, plan.trials()));
  }

  /** By default in the layout that {@link #measure} shows. */
  public List<Explanation> explain(
      String index,
      Question question,
      Plan plan,
      Explainer.Subject subject,
      List<String> pathsSeen) {
    return experiment(
        index,
        question,
        plan,
        Layout.IDS,
        pathsSeen,
        experiment -> Explainer.explain(experiment, question, subject));
  }

  /**
   * Takes an index's documents out of the cluster, to be laid out as the plan says.
   *
   * @param usual the layout, unless the plan has one
   */
  public Experiment experiment(String index, Plan plan, Layout usual) {
    ClusterState state = cluster().state();
    ClusterOptions options = cluster().options();
    IndexMetadata metadata = state.singleIndex(index);
    Alias alias = metadata.aliases().get(index);
    if (alias != null && (alias.filter() != null || alias.searchRouting() != null)) {
      throw EngineException.unsupported(
          "another layout of the filtered or routed alias [" + index + "]");
    }
    return new Experiment(
        corpora.of(cluster(), metadata),
        plan.setup(options, metadata.shardCount(), usual),
        new Surroundings(state.scripts(), state.settings().maxBuckets(), options.clock().millis()),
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
    try (Cluster cluster = cluster()) {
      if (guest) {
        corpora.release();
        created.retainAll(cluster.state().indices().keySet());
        created.forEach(cluster::deleteIndex);
      }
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

  private <R> R experiment(
      String index,
      Question question,
      Plan plan,
      Layout usual,
      List<String> pathsSeen,
      Function<Experiment, R> work) {
    KnownFields.require(
        question,
        List.of(corpora.of(cluster(), cluster().state().singleIndex(index)).mapping()),
        pathsSeen);
    Experiment experiment = experiment(index, plan, usual);
    return question.source().blame(() -> work.apply(experiment));
  }

  private Measurement measureInCluster(String index, Question question, List<String> pathsSeen) {
    List<IndexMetadata> indices = IndexPattern.of(index).indices(cluster().state());
    KnownFields.require(question, indices.stream().map(IndexMetadata::mapping).toList(), pathsSeen);
    cluster().refresh(index);
    SearchResponse answer = search(index, question, question.body(), false);
    Truth truth = Truth.of(question, body -> aggregations(search(index, question, body, true)));
    return new Measurement(
        cluster().options().engine(),
        answer.shards().total(),
        answer.hits().total(),
        truth.compare(aggregations(answer)));
  }

  /** Too many buckets are no typo: advice has something to say about them. */
  private void rehearse(String index, Question question) {
    try {
      search(index, question, question.body(), false);
    } catch (InputException e) {
      if (!String.valueOf(e.getMessage()).contains("[search.max_buckets]")) {
        throw e;
      }
    }
  }

  /** Timed refreshes would cut segments wherever the machine's speed put them, so they wait. */
  private Cluster create(String index, IndexDefinition definition) {
    ObjectNode body = definition.withSettings(Json.object().put(REFRESH_INTERVAL, "-1")).body();
    if (guest) {
      body.withObjectProperty("settings").put(REPLICAS, 0); // A single node would hold none either.
    }
    cluster().createIndex(index, body);
    created.add(index);
    return cluster();
  }

  private long finish(String index, IndexDefinition definition) {
    cluster().refresh(index);
    cluster()
        .change(
            new PutSettings(
                IndexPattern.of(index),
                Json.object().set(REFRESH_INTERVAL, definition.settings().get(REFRESH_INTERVAL)),
                false));
    return cluster()
        .search(index, Json.object().put("size", 0).put("track_total_hits", true))
        .hits()
        .total();
  }

  /** An answer that lacks a shard is refused: it would measure the failure, not the request. */
  private SearchResponse search(String index, Question question, JsonNode body, boolean exact) {
    return question
        .source()
        .blame(
            () -> {
              SearchResponse response =
                  cluster()
                      .execute(
                          session -> {
                            SearchRequest request =
                                SearchRequest.parse(body, Map.of(), session.parseContext());
                            return new Search(
                                    SearchScope.of(index), exact ? request.asExact() : request)
                                .run(session);
                          });
              if (!response.shards().failures().isEmpty()) {
                throw response.shards().failures().get(0).reason();
              }
              return response;
            });
  }

  private static Results aggregations(SearchResponse response) {
    return Objects.requireNonNullElse(response.aggregations(), Results.NONE);
  }
}
