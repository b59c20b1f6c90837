package dev.shardlab.cluster;

import static java.util.concurrent.CompletableFuture.completedFuture;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.engine.EngineException;
import dev.shardlab.metadata.Change;
import dev.shardlab.metadata.ClusterState;
import dev.shardlab.metadata.CreateIndex;
import dev.shardlab.metadata.DeleteIndices;
import dev.shardlab.metadata.IndexMetadata;
import dev.shardlab.metadata.IndexPattern;
import dev.shardlab.metadata.IndexSpec;
import dev.shardlab.network.ActorSystems;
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
import dev.shardlab.remote.JoinOptions;
import dev.shardlab.search.SearchRequest;
import dev.shardlab.search.SearchResponse;
import dev.shardlab.shard.StoreTask;
import dev.shardlab.shard.Write;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A running cluster. Every method but {@link #submit} waits for its result, and throws {@link
 * EngineException} where the engine would answer with an error. Safe for many threads.
 */
public final class Cluster implements AutoCloseable {
  private final Mode mode;

  private Cluster(Mode mode) {
    this.mode = mode;
  }

  /** Begins what every cluster of this JVM needs, so that the first one starts sooner. */
  public static void prepare() {
    ActorSystems.prepare();
  }

  public static Cluster start(ClusterOptions options) {
    return new Cluster(Mode.start(options));
  }

  /** Founds or joins a cluster of several JVMs, as one of its nodes. */
  public static Cluster join(ClusterOptions options, JoinOptions network) {
    return new Cluster(DistributedMode.join(options, network));
  }

  /** Null unless the cluster was joined. */
  public @Nullable MemberInfo memberInfo() {
    return mode instanceof DistributedMode member ? member.memberInfo() : null;
  }

  /** In a simulation, their clock is the virtual one. */
  public ClusterOptions options() {
    return mode.options();
  }

  /** The virtual clock and the faults of a cluster that was started as a simulation. */
  public Simulation simulation() {
    if (mode instanceof Mode.Simulated simulated) {
      return simulated.simulation();
    }
    throw EngineException.illegalArgument(
        "virtual time and faults need a cluster in simulated mode");
  }

  /**
   * Starts an operation. Callbacks on the result may run inside an actor, and must not block. Under
   * real time, cancelling the result ends the operation's searches on every node; writes go on.
   */
  public <R> CompletableFuture<R> submit(Operation<R> operation) {
    return mode.submit(operation);
  }

  /** Waits for a result of {@link #submit}. In a simulation, virtual time advances meanwhile. */
  public <R> R await(CompletableFuture<R> result) {
    return await(() -> result);
  }

  public <R> R execute(Operation<R> operation) {
    return await(() -> submit(operation));
  }

  /** Cancels the operation, as {@link #submit} describes, once {@code unwanted} completes. */
  public <R> R execute(Operation<R> operation, CompletionStage<?> unwanted) {
    return await(
        () -> {
          CompletableFuture<R> result = submit(operation);
          unwanted.thenRun(() -> result.cancel(false));
          return result;
        });
  }

  private <R> R await(Supplier<CompletableFuture<R>> start) {
    try {
      return mode.await(start);
    } catch (CompletionException e) {
      throw Failure.of(e).toException();
    } catch (CancellationException e) {
      throw EngineException.badRequest("task_cancelled_exception", "task cancelled");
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
            name, IndexSpec.parse(body, options().engine()), IndexMetadata.DEFAULT_TYPE, false));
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
    mode.close();
  }
}
