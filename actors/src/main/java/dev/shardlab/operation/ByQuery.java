package dev.shardlab.operation;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.shardlab.engine.EngineException;
import dev.shardlab.ingest.pipeline.IngestPipelines;
import dev.shardlab.json.SourceFilter;
import dev.shardlab.metadata.ClusterState;
import dev.shardlab.metadata.IndexPattern;
import dev.shardlab.query.MatchAll;
import dev.shardlab.query.Query;
import dev.shardlab.shard.StoreTask;
import dev.shardlab.shard.Write;
import dev.shardlab.shard.WriteOutcome;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Reindex, update by query and delete by query: scan, rewrite and write, a batch at a time. The
 * first batch with a failure is the last.
 */
public record ByQuery(
    SearchScope scope, Query query, Rewrite rewrite, Batching batching, @Nullable String pipeline)
    implements Operation<ByQueryResponse> {
  public static final int DEFAULT_BATCH_SIZE = 1000;

  /** The engines' limit on a scroll's page, which is how they read. */
  private static final int MAX_BATCH_SIZE = 10_000;

  /** How soon a throttled request notices a new pace or its cancellation. */
  private static final long PAUSE_MILLIS = 100;

  /** How much is done, and in what steps. */
  public record Batching(
      int batchSize, long maxDocuments, boolean proceedOnConflicts, boolean refresh) {
    public Batching {
      if (batchSize < 1 || batchSize > MAX_BATCH_SIZE) {
        throw EngineException.illegalArgument(
            "Batch size must be from 1 to [" + MAX_BATCH_SIZE + "] but was [" + batchSize + "]");
      }
      if (maxDocuments < 1) {
        throw EngineException.validation(
            "maxDocs should be greater than 0 if the request is limited to some number of documents");
      }
    }
  }

  /** A plain reindex of everything, with a refresh. */
  public static ByQuery copy(String from, String to) {
    Rewrite copy =
        new Rewrite.Copy(to, Rewrite.Copy.Mode.OVERWRITE, "keep", SourceFilter.ALL, null);
    return new ByQuery(
        SearchScope.of(from),
        new MatchAll(),
        copy,
        new Batching(MAX_BATCH_SIZE, Long.MAX_VALUE, false, true),
        IngestPipelines.NO_PIPELINE);
  }

  @Override
  public CompletableFuture<ByQueryResponse> run(Session session) {
    return under(new ByQueryControl(ByQueryControl.UNTHROTTLED)).run(session);
  }

  public Operation<ByQueryResponse> under(ByQueryControl control) {
    return session -> {
      refuseCopyOntoSource(session.state());
      return new Run(this, session, control).start();
    };
  }

  private void refuseCopyOntoSource(ClusterState state) {
    if (rewrite instanceof Rewrite.Copy copy && state.hasIndexOrAlias(copy.destination())) {
      String target = state.writeIndex(copy.destination()).name();
      if (scope.indices().indices(state).stream().anyMatch(index -> index.name().equals(target))) {
        throw EngineException.validation(
            "reindex cannot write into an index its reading from [" + target + "]");
      }
    }
  }

  private static final class Run {
    private final ByQuery request;
    private final Session session;
    private final ByQueryControl control;
    private final DocumentScan scan;
    private final long startMillis;
    private final Map<WriteOutcome.Result, Long> byResult =
        new EnumMap<>(WriteOutcome.Result.class);
    private final List<WriteOutcome.Refused> failures = new ArrayList<>();
    private final Set<String> touched = new TreeSet<>();
    private long total;
    private long read;
    private long batches;
    private long conflicts;
    private long throttledMillis;

    Run(ByQuery request, Session session, ByQueryControl control) {
      this.control = control;
      this.request = request;
      this.session = session;
      this.scan = new DocumentScan(session, request.scope());
      this.startMillis = session.nowMillis();
    }

    CompletableFuture<ByQueryResponse> start() {
      return scan.open(request.query())
          .thenCompose(
              matches -> {
                total = Math.min(matches, request.batching().maxDocuments());
                return nextBatch();
              })
          .whenComplete((done, error) -> scan.close())
          .thenCompose(done -> refresh())
          .thenApply(
              refreshed -> {
                refreshed.forEach(part -> part.outcome().orThrow());
                return response(0);
              });
    }

    private CompletableFuture<Boolean> nextBatch() {
      control.report(response(0));
      if (isOver()) {
        return completedFuture(true);
      }
      return scan.next(Math.min(request.batching().batchSize(), total - read))
          .thenCompose(found -> new Bulk(rewrite(found), RefreshPolicy.NONE).run(session))
          .thenCompose(
              response -> {
                response.items().forEach(this::tally);
                return throttle(response.items().size(), 0);
              });
    }

    private boolean isOver() {
      return read == total || !failures.isEmpty() || control.isCancelled();
    }

    /**
     * Waits until the documents just written fit the pace, but not so long that the scan expires.
     */
    private CompletableFuture<Boolean> throttle(int written, long waitedMillis) {
      double dueMillis =
          Math.min(
              written * 1000.0 / control.requestsPerSecond(),
              (double) session.patience().toMillis());
      long leftMillis = (long) dueMillis - waitedMillis;
      if (leftMillis <= 0 || isOver()) {
        throttledMillis += waitedMillis;
        return nextBatch();
      }
      control.report(response(leftMillis));
      long pause = Math.min(leftMillis, PAUSE_MILLIS);
      return session
          .stateAfter(Duration.ofMillis(pause))
          .thenCompose(state -> throttle(written, waitedMillis + pause));
    }

    private List<Write> rewrite(List<DocumentScan.Found> batch) {
      batches++;
      read += batch.size();
      List<Write> writes = new ArrayList<>(batch.size());
      for (DocumentScan.Found found : batch) {
        Write write = request.rewrite().writeFor(found.index(), found.document(), startMillis);
        if (write == null) {
          byResult.merge(WriteOutcome.Result.NOOP, 1L, Long::sum);
        } else {
          writes.add(write.through(request.pipeline()));
        }
      }
      return writes;
    }

    private void tally(WriteOutcome outcome) {
      if (outcome instanceof WriteOutcome.Done done) {
        // The engines count a document that a pipeline drops as updated. Its index may not exist.
        boolean dropped = done.result() == WriteOutcome.Result.NOOP;
        byResult.merge(dropped ? WriteOutcome.Result.UPDATED : done.result(), 1L, Long::sum);
        if (!dropped) {
          touched.add(done.address().index());
        }
      } else if (outcome instanceof WriteOutcome.Refused refused) {
        boolean conflict = refused.status() == 409;
        conflicts += conflict ? 1 : 0;
        if (!conflict || !request.batching().proceedOnConflicts()) {
          failures.add(refused);
        }
      }
    }

    private CompletableFuture<List<Broadcast.Part<Long>>> refresh() {
      if (!request.batching().refresh() || touched.isEmpty()) {
        return completedFuture(List.of());
      }
      return Broadcast.of(IndexPattern.of(List.copyOf(touched)), new StoreTask.Refresh())
          .run(session);
    }

    private ByQueryResponse response(long throttledUntilMillis) {
      return new ByQueryResponse(
          session.nowMillis() - startMillis,
          total,
          count(WriteOutcome.Result.CREATED),
          count(WriteOutcome.Result.UPDATED),
          count(WriteOutcome.Result.DELETED) + count(WriteOutcome.Result.NOT_FOUND),
          count(WriteOutcome.Result.NOOP),
          batches,
          conflicts,
          throttledMillis,
          throttledUntilMillis,
          List.copyOf(failures));
    }

    private long count(WriteOutcome.Result result) {
      return byResult.getOrDefault(result, 0L);
    }
  }
}
