package dev.shardlab.bench.simulation;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.bench.simulation.CheckedRequests.Request;
import dev.shardlab.cluster.Cluster;
import dev.shardlab.json.Json;
import dev.shardlab.metadata.ClusterState;
import dev.shardlab.metadata.CreateIndex;
import dev.shardlab.metadata.DeleteIndices;
import dev.shardlab.metadata.IndexMetadata;
import dev.shardlab.metadata.IndexPattern;
import dev.shardlab.metadata.IndexSpec;
import dev.shardlab.metadata.PutSettings;
import dev.shardlab.operation.Bulk;
import dev.shardlab.operation.BulkResponse;
import dev.shardlab.operation.Operation;
import dev.shardlab.operation.RefreshPolicy;
import dev.shardlab.shard.Write;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Creates a run's two indices, changes the replicas of one, and deletes and re-creates the other.
 * Both are filled with the same fixed documents, which nothing changes afterwards.
 */
final class IndexChanges {
  static final String RECREATED = "scratch";
  static final int FIXED_DOCUMENTS = 12;

  /** A change waits for the publication under way, and then for the three steps of its own. */
  static final int ROUND_TRIPS = 7;

  /** A request to the master. One that failed may still take effect, and so never ends. */
  private static final class Change {
    final Duration sent;
    boolean answered;
    @Nullable Duration done;

    Change(Duration sent) {
      this.sent = sent;
    }

    boolean overlaps(Duration from, Duration to) {
      return sent.compareTo(to) <= 0 && (done == null || done.compareTo(from) >= 0);
    }
  }

  private final Cluster cluster;
  private final SplittableRandom random;
  private final FaultRunResults results;
  private final CheckedRequests requests;
  private final List<Change> recreations = new ArrayList<>();
  private final List<Change> replicaChanges = new ArrayList<>();

  /** When the fixed documents were acknowledged, by the UUID of their index. */
  private final Map<String, Duration> filled = new HashMap<>();

  private record Filled(String uuid, BulkResponse response) {}

  IndexChanges(
      Cluster cluster, SplittableRandom random, FaultRunResults results, CheckedRequests requests) {
    this.cluster = cluster;
    this.random = random;
    this.results = results;
    this.requests = requests;
  }

  static String fixedId(int number) {
    return "fixed-" + number;
  }

  void createBoth() {
    for (String index : List.of(LedgerClients.INDEX, RECREATED)) {
      filled.put(cluster.execute(createAndFill(index)).uuid(), cluster.simulation().elapsed());
    }
  }

  /** Does nothing if the last re-creation is still under way at that time. */
  void recreate(Duration at) {
    Operation<ClusterState> delete =
        session ->
            session.change(
                new DeleteIndices(
                    new IndexPattern(List.of(RECREATED), true, true, IndexPattern.Expand.OPEN)));
    Operation<Filled> create = createAndFill(RECREATED);
    Request<Filled> request =
        new Request<>(
            "a re-creation",
            RECREATED,
            3 * ROUND_TRIPS,
            true,
            delete.then(deleted -> create),
            fill -> CheckedRequests.errorsOf(fill.response()));
    cluster
        .simulation()
        .at(
            at,
            () -> {
              if (recreations.stream().allMatch(earlier -> earlier.answered)) {
                Change change = new Change(at);
                recreations.add(change);
                requests.send(
                    at,
                    request,
                    timed -> {
                      change.answered = true;
                      Filled fill = timed.outcome().value();
                      if (fill != null && fill.response().firstRefused() < 0) {
                        change.done = cluster.simulation().elapsed();
                        filled.put(fill.uuid(), change.done);
                        results.count(FaultRunResults.Event.INDICES_RECREATED, 1);
                      }
                    });
              }
            });
  }

  void changeReplicas(Duration at) {
    PutSettings put =
        new PutSettings(
            IndexPattern.of(LedgerClients.INDEX),
            Json.object().put("number_of_replicas", anyReplicas()),
            false);
    Change change = new Change(at);
    replicaChanges.add(change);
    requests.send(
        at,
        new Request<ClusterState>(
            "a change of replicas",
            LedgerClients.INDEX,
            ROUND_TRIPS,
            false,
            session -> session.change(put),
            state -> List.of()),
        timed -> {
          if (timed.outcome().value() != null) {
            change.done = cluster.simulation().elapsed();
            results.count(FaultRunResults.Event.REPLICA_CHANGES, 1);
          }
        });
  }

  boolean wasFilled(String uuid, Duration at) {
    Duration since = filled.get(uuid);
    return since != null && since.compareTo(at) < 0;
  }

  boolean mayHaveDeleted(String index, Duration from, Duration to) {
    return index.equals(RECREATED)
        && recreations.stream().anyMatch(change -> change.overlaps(from, to));
  }

  boolean mayHaveDroppedReplicas(Duration from, Duration to) {
    return replicaChanges.stream().anyMatch(change -> change.overlaps(from, to));
  }

  private int anyReplicas() {
    return List.of(0, 1, 1, 1, 2, 2).get(random.nextInt(6));
  }

  private Operation<Filled> createAndFill(String index) {
    ObjectNode body = Json.object();
    body.putObject("settings")
        .put("number_of_shards", random.nextInt(1, 6))
        .put("number_of_replicas", anyReplicas())
        .put("refresh_interval", random.nextBoolean() ? "1s" : "-1");
    body.putObject("mappings").putObject("properties").putObject("fixed").put("type", "long");
    if (index.equals(LedgerClients.INDEX)) {
      body.putObject("aliases").putObject(LedgerClients.ALIAS);
    }
    // As a write would create it, since an earlier attempt may have done so meanwhile.
    CreateIndex create =
        new CreateIndex(
            index,
            IndexSpec.parse(body, cluster.options().engine()),
            IndexMetadata.DEFAULT_TYPE,
            true);
    List<Write> writes =
        IntStream.range(0, FIXED_DOCUMENTS)
            .mapToObj(
                number ->
                    Write.index(
                        index,
                        fixedId(number),
                        null,
                        Json.bytes(Json.object().put("fixed", number))))
            .toList();
    return session ->
        session
            .change(create)
            .thenCompose(
                state -> {
                  String uuid = state.index(index).uuid();
                  return new Bulk(writes, RefreshPolicy.IMMEDIATE)
                      .run(session)
                      .thenApply(response -> new Filled(uuid, response));
                });
  }
}
