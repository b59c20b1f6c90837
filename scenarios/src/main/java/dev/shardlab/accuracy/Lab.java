package dev.shardlab.accuracy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.aggregation.result.Results;
import dev.shardlab.cluster.Cluster;
import dev.shardlab.cluster.ClusterOptions;
import dev.shardlab.input.Dataset;
import dev.shardlab.input.IndexDefinition;
import dev.shardlab.input.Place;
import dev.shardlab.input.Progress;
import dev.shardlab.input.Snippet;
import dev.shardlab.json.Json;
import dev.shardlab.mapping.Mapping;
import dev.shardlab.metadata.IndexPattern;
import dev.shardlab.metadata.PutSettings;
import dev.shardlab.operation.ByQueryResponse;
import dev.shardlab.operation.Search;
import dev.shardlab.operation.SearchScope;
import dev.shardlab.rest.RestApi;
import dev.shardlab.rest.RestResponse;
import dev.shardlab.search.SearchRequest;
import dev.shardlab.search.SearchResponse;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.jspecify.annotations.Nullable;

/** A cluster to experiment on. It starts in the background, while the first data is being read. */
public final class Lab implements AutoCloseable {
  private static final String REFRESH_INTERVAL = "index.refresh_interval";

  private final ExecutorService background = Executors.newSingleThreadExecutor();
  private final Progress progress;
  private final CompletableFuture<Cluster> starting;
  private @Nullable RestApi api;

  public Lab(ClusterOptions options, Progress progress) {
    this.progress = progress;
    this.starting = CompletableFuture.supplyAsync(() -> Cluster.start(options), background);
  }

  public Progress progress() {
    return progress;
  }

  /**
   * Creates an index and fills it.
   *
   * @param written what the user wrote about the index, to be blamed if the engine refuses it
   * @param rehearsals asked of the empty index, so that a typo in one does not wait for a long load
   */
  public Load load(
      String index,
      Dataset data,
      int shards,
      @Nullable Snippet written,
      List<Question> rehearsals) {
    IndexDefinition definition = data.definition().withShards(shards);
    CompletableFuture<Cluster> ready =
        CompletableFuture.supplyAsync(
            () -> {
              Cluster cluster =
                  written == null
                      ? create(index, definition)
                      : written.blame(() -> create(index, definition));
              rehearsals.forEach(question -> search(index, question, question.body(), false));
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
    cluster().deleteIndex(index);
  }

  /**
   * @param pathsSeen names that the data has, to suggest in place of a misspelt field
   */
  public Measurement measure(String index, Question question, List<String> pathsSeen) {
    KnownFields.require(question, IndexPattern.of(index).indices(cluster().state()), pathsSeen);
    cluster().refresh(index);
    SearchResponse answer = search(index, question, question.body(), false);
    List<Comparison> comparisons = truth(index, question).compare(aggregations(answer));
    return new Measurement(
        cluster().options().engine(),
        answer.shards().total(),
        answer.hits().total(),
        comparisons,
        Verdict.of(comparisons));
  }

  /** The answer with nothing cut and nothing estimated, which is the same for every layout. */
  public Truth truth(String index, Question question) {
    ObjectNode body = question.body();
    ObjectNode unfiltered = question.unfilteredBody();
    Results truth = aggregations(search(index, question, body, true));
    return new Truth(
        question.outlines(),
        truth,
        unfiltered.equals(body) ? truth : aggregations(search(index, question, unfiltered, true)));
  }

  public RestResponse send(String method, String target, String body) {
    if (api == null) {
      api = new RestApi(cluster());
    }
    return api.handle(method, target, body);
  }

  @Override
  public void close() {
    background.shutdown();
    cluster().close();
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

  private Cluster cluster() {
    return await(starting);
  }

  /** Timed refreshes would cut segments wherever the machine's speed put them, so they wait. */
  private Cluster create(String index, IndexDefinition definition) {
    cluster()
        .createIndex(
            index, definition.withSettings(Json.object().put(REFRESH_INTERVAL, "-1")).body());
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
