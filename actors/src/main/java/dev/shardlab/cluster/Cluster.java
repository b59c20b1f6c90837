package dev.shardlab.cluster;

import static java.util.concurrent.CompletableFuture.completedFuture;

import com.fasterxml.jackson.databind.JsonNode;
import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import dev.shardlab.engine.EngineException;
import dev.shardlab.metadata.Change;
import dev.shardlab.metadata.ClusterState;
import dev.shardlab.metadata.CreateIndex;
import dev.shardlab.metadata.DeleteIndices;
import dev.shardlab.metadata.IndexMetadata;
import dev.shardlab.metadata.IndexPattern;
import dev.shardlab.metadata.IndexSpec;
import dev.shardlab.network.Failure;
import dev.shardlab.operation.Broadcast;
import dev.shardlab.operation.Bulk;
import dev.shardlab.operation.BulkResponse;
import dev.shardlab.operation.ByQuery;
import dev.shardlab.operation.ByQueryResponse;
import dev.shardlab.operation.Operation;
import dev.shardlab.operation.ParseSearch;
import dev.shardlab.operation.RefreshPolicy;
import dev.shardlab.operation.Search;
import dev.shardlab.operation.SearchErrors;
import dev.shardlab.operation.SearchScope;
import dev.shardlab.search.SearchRequest;
import dev.shardlab.search.SearchResponse;
import dev.shardlab.shard.StoreTask;
import dev.shardlab.shard.Write;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.pekko.actor.typed.ActorSystem;

/**
 * A running cluster. Every method but {@link #submit} waits for its result, and throws {@link
 * EngineException} where the engine would answer with an error. Safe for many threads.
 */
public final class Cluster implements AutoCloseable {
  /** Pekko stays silent, and out of the life cycle of a JVM in which it is a guest. */
  private static final String LIVE_CONFIG =
      """
      pekko {
        use-slf4j = off
        loggers = ["org.apache.pekko.event.Logging$StandardOutLogger"]
        loglevel = OFF
        stdout-loglevel = OFF
        log-dead-letters = off
        daemonic = on
        jvm-exit-on-fatal-error = off
        jvm-shutdown-hooks = off
        actor.default-dispatcher.fork-join-executor { parallelism-min = %1$d, parallelism-max = %1$d }
      }
      """;

  private final ClusterOptions options;
  private final ActorSystem<Coordinator.Run<?>> system;

  /** What the callers wait for, so that none is left waiting when the actors stop. */
  private final Map<Long, CompletableFuture<?>> unanswered = new ConcurrentHashMap<>();

  private final AtomicLong requestCount = new AtomicLong();

  private volatile boolean stopped;

  private Cluster(ClusterOptions options, ActorSystem<Coordinator.Run<?>> system) {
    this.options = options;
    this.system = system;
    var unused = system.getWhenTerminated().thenRun(this::abandon);
  }

  public static Cluster start(ClusterOptions options) {
    int searchers = Runtime.getRuntime().availableProcessors();
    // One thread more than a node's searchers, so that writes move while all of them scan.
    Config config =
        ConfigFactory.parseString(LIVE_CONFIG.formatted(searchers + 1))
            .withFallback(ConfigFactory.defaultReference(Cluster.class.getClassLoader()));
    return new Cluster(
        options, ActorSystem.create(Guardian.create(options, searchers), "shardlab", config));
  }

  public ClusterOptions options() {
    return options;
  }

  /** Starts an operation. Callbacks on the result may run inside an actor, and must not block. */
  public <R> CompletableFuture<R> submit(Operation<R> operation) {
    CompletableFuture<R> result = new CompletableFuture<>();
    long number = requestCount.getAndIncrement();
    unanswered.put(number, result);
    system.tell(new Coordinator.Run<>(operation, result));
    if (stopped) {
      abandon();
    }
    return result.whenComplete((value, error) -> unanswered.remove(number));
  }

  public <R> R execute(Operation<R> operation) {
    try {
      return submit(operation).join();
    } catch (CompletionException e) {
      throw Failure.of(e).toException();
    }
  }

  public ClusterState state() {
    return execute(session -> completedFuture(session.state()));
  }

  public ClusterState change(Change change) {
    return execute(session -> session.change(change));
  }

  /** Takes the body of the REST request: settings, mappings and aliases. */
  public void createIndex(String name, JsonNode body) {
    change(
        new CreateIndex(
            name, IndexSpec.parse(body, options.engine()), IndexMetadata.DEFAULT_TYPE, false));
  }

  public void deleteIndex(String name) {
    change(new DeleteIndices(IndexPattern.of(name)));
  }

  public BulkResponse bulk(List<Write> writes) {
    return execute(new Bulk(writes, RefreshPolicy.NONE));
  }

  public void refresh(String indices) {
    execute(Broadcast.of(IndexPattern.of(indices), new StoreTask.Refresh()))
        .forEach(part -> part.outcome().orThrow());
  }

  /** Copies every document with its id and routing, and refreshes the destination. */
  public ByQueryResponse reindex(String from, String to) {
    return execute(ByQuery.copy(from, to));
  }

  public SearchResponse search(String indices, JsonNode body) {
    return search(indices, execute(new ParseSearch(body, Map.of(), false)));
  }

  /** If every shard fails, this throws the error of the first, without the engines' wrapper. */
  public SearchResponse search(String indices, SearchRequest request) {
    try {
      return execute(new Search(SearchScope.of(indices), request));
    } catch (EngineException e) {
      throw SearchErrors.unwrap(e);
    }
  }

  @Override
  public void close() {
    system.terminate();
    system.getWhenTerminated().toCompletableFuture().join();
    abandon();
  }

  private void abandon() {
    stopped = true;
    unanswered
        .values()
        .forEach(
            result ->
                result.completeExceptionally(
                    new EngineException(503, "node_closed_exception", "the cluster has stopped")));
  }
}
