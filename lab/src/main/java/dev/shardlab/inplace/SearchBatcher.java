package dev.shardlab.inplace;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.input.remote.SearchFailure;
import dev.shardlab.json.Json;
import dev.shardlab.question.Outline;
import dev.shardlab.text.Words;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Collects the aggregations that proofs are waiting for, and sends them in as few searches as the
 * cluster's limits allow. An answer may lead to further questions, for the next search.
 */
final class SearchBatcher implements BatchRequest.Listener {

  /** Below the default of {@code search.max_buckets}, with room for what is not counted here. */
  private static final int MOST_BUCKETS = 60_000;

  private static final int FEWEST_BUCKETS = 100;
  private static final int MOST_FILTERS = 128;
  private static final int MOST_ASKS = 4_000;
  private static final Pattern BUCKET_LIMIT = Pattern.compile("equal to: \\[(\\d{1,9})]");

  /**
   * What an aggregation may cost.
   *
   * @param owner the aggregation of the user's that it is asked for
   * @param buckets in the response
   * @param shardBuckets that the shards send
   */
  record Weight(Outline owner, long buckets, long shardBuckets) {}

  /**
   * @param definition null to ask for the bucket's own count
   */
  record Ask(
      BucketScope scope,
      @Nullable JsonNode definition,
      Weight weight,
      CompletableFuture<JsonNode> result) {}

  private final SearchSession session;
  private final @Nullable Integer shard;
  private final Deque<Ask> waiting = new ArrayDeque<>();
  private final Deque<Runnable> waitingAlone = new ArrayDeque<>();
  private int bucketLimit = MOST_BUCKETS;
  private @Nullable CompletableFuture<Boolean> weighted;

  SearchBatcher(SearchSession session) {
    this(session, null);
  }

  /**
   * @param shard the number of the only shard to search in each index, and then as users do; or
   *     null
   */
  SearchBatcher(SearchSession session, @Nullable Integer shard) {
    this.session = session;
    this.shard = shard;
  }

  SearchSession session() {
    return session;
  }

  int shardBucketLimit() {
    return session.cluster().options().shardBuckets();
  }

  int bucketLimit() {
    return bucketLimit;
  }

  /** The future fails with {@link Unsettled}. */
  CompletableFuture<JsonNode> ask(BucketScope scope, @Nullable JsonNode definition, Weight weight) {
    Ask ask = new Ask(scope, definition, weight, new CompletableFuture<>());
    waiting.add(ask);
    return ask.result();
  }

  /**
   * Like {@link #ask}, for something that its owner can make smaller: {@code shrunk} is called if
   * it has to.
   */
  <T> CompletableFuture<T> askOrShrink(
      BucketScope scope,
      JsonNode definition,
      Weight weight,
      Function<JsonNode, CompletableFuture<T>> answered,
      Supplier<CompletableFuture<T>> shrunk) {
    CompletableFuture<JsonNode> asked = ask(scope, definition, weight);
    return asked
        .handle(
            (result, failure) ->
                failure instanceof Unsettled
                    && weight.buckets() > bucketLimit
                    && session.searchesLeft() > 0)
        .thenCompose(isTooLarge -> isTooLarge ? shrunk.get() : asked.thenCompose(answered));
  }

  /**
   * For a {@code composite}, which the engines refuse or miscount below or beside other
   * aggregations.
   */
  CompletableFuture<JsonNode> askAlone(List<JsonNode> filters, JsonNode definition) {
    CompletableFuture<JsonNode> result = new CompletableFuture<>();
    waitingAlone.add(
        () -> {
          ObjectNode body = session.selection();
          filters.forEach(filter -> SearchSession.narrow(body, filter));
          body.putObject("aggs").set("alone", definition);
          try {
            result.complete(session.prove(body, filters.isEmpty()).at("/aggregations/alone"));
          } catch (SearchFailure e) {
            result.completeExceptionally(new Unsettled(e.reason()));
          }
        });
    return result;
  }

  /** Whether any matching document counts for several, by its {@code _doc_count}. */
  CompletableFuture<Boolean> hasWeightedDocuments() {
    if (weighted == null) {
      ObjectNode all = Json.object();
      all.putObject("filter").putObject("match_all");
      weighted =
          ask(BucketScope.ofQuery(session.matched()), all, new Weight(Outline.of("", all), 1, 1))
              .thenApply(json -> json.path("doc_count").asLong() != session.matched());
    }
    return weighted;
  }

  /** Gives up at once what the budget cannot finish, rather than spend it in vain. */
  void requireAffordable(double searches) {
    if (searches > session.searchesLeft()) {
      throw tooCostly(searches);
    }
  }

  /** Searches until it is there. */
  <T> T await(CompletableFuture<T> result) {
    run();
    if (!result.isDone()) {
      throw new IllegalStateException("a proof waits for nothing");
    }
    try {
      return result.join();
    } catch (CompletionException e) {
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    }
  }

  /** Searches until nothing is waiting. */
  private void run() {
    while (!waiting.isEmpty() || !waitingAlone.isEmpty()) {
      dropUnaffordable();
      if (!waiting.isEmpty()) {
        send(nextBatch());
      } else if (!waitingAlone.isEmpty()) {
        waitingAlone.remove().run();
      }
    }
  }

  static <T> CompletableFuture<List<T>> all(List<CompletableFuture<T>> futures) {
    return CompletableFuture.allOf(futures.toArray(CompletableFuture<?>[]::new))
        .thenApply(done -> futures.stream().map(CompletableFuture::join).toList());
  }

  @Override
  public void answered(Ask ask, JsonNode result) {
    if (result.isMissingNode() && ask.scope().documents() > 0) {
      ask.result()
          .completeExceptionally(
              new Unsettled("the cluster left an aggregation out of its answer"));
    } else {
      ask.result().complete(result);
    }
  }

  @Override
  public void missed(Ask ask) {
    waiting.add(ask);
  }

  @Override
  public void unreachable(Ask ask) {
    ask.result()
        .completeExceptionally(
            new Unsettled("no query finds just the documents of a bucket that it needs"));
  }

  private Unsettled tooCostly(double searches) {
    return new Unsettled(
        "it would take about %s more searches, and %s of the budget are left (--max-searches)"
            .formatted(
                Words.number(Math.ceil(searches)),
                Words.number(Math.max(0, session.searchesLeft()))));
  }

  private double searchesFor(Weight weight) {
    return Math.min(
        1,
        Math.max(
            (double) weight.buckets() / bucketLimit,
            (double) weight.shardBuckets() / shardBucketLimit()));
  }

  private void dropUnaffordable() {
    IdentityHashMap<Outline, Double> needed = new IdentityHashMap<>();
    waiting.forEach(
        ask -> needed.merge(ask.weight().owner(), searchesFor(ask.weight()), Double::sum));
    int left = session.searchesLeft();
    Predicate<Ask> unaffordable =
        ask -> left > 0 && needed.getOrDefault(ask.weight().owner(), 0.0) > left;
    List<Ask> dropped = waiting.stream().filter(unaffordable).toList();
    waiting.removeIf(unaffordable);
    dropped.forEach(
        ask ->
            ask.result()
                .completeExceptionally(tooCostly(needed.getOrDefault(ask.weight().owner(), 0.0))));
  }

  private List<Ask> nextBatch() {
    List<Ask> batch = new ArrayList<>();
    long buckets = 0;
    long shardBuckets = 0;
    while (!waiting.isEmpty() && batch.size() < MOST_ASKS) {
      buckets += waiting.element().weight().buckets();
      shardBuckets += waiting.element().weight().shardBuckets();
      if (!batch.isEmpty() && (buckets > bucketLimit || shardBuckets > shardBucketLimit())) {
        break;
      }
      batch.add(waiting.remove());
    }
    return batch;
  }

  private void send(List<Ask> batch) {
    BatchRequest request = new BatchRequest(batch, this);
    if (request.filterCount() > MOST_FILTERS && batch.size() > 1) {
      sendInHalves(batch);
      return;
    }
    if (request.aggregations().isEmpty()) {
      request.read(Json.object());
      return;
    }
    ObjectNode body = session.selection().set("aggs", request.aggregations());
    JsonNode narrowing = session.hasPointInTime() ? request.narrowing() : null;
    if (narrowing != null) {
      SearchSession.narrow(body, narrowing);
    }
    JsonNode answer;
    try {
      answer =
          shard == null ? session.prove(body, narrowing == null) : session.sendToShard(body, shard);
    } catch (SearchFailure failure) {
      recover(batch, request, failure);
      return;
    }
    request.read(answer.path("aggregations"));
  }

  private void sendInHalves(List<Ask> batch) {
    send(batch.subList(0, batch.size() / 2));
    send(batch.subList(batch.size() / 2, batch.size()));
  }

  /** One aggregation that the cluster refuses must not take the others with it. */
  private void recover(List<Ask> batch, BatchRequest request, SearchFailure failure) {
    Map<Outline, List<Ask>> byOwner =
        batch.stream()
            .collect(
                Collectors.groupingBy(
                    ask -> ask.weight().owner(), LinkedHashMap::new, Collectors.toList()));
    if (failure.kind() == SearchFailure.Kind.TOO_MANY_BUCKETS) {
      Matcher limit = BUCKET_LIMIT.matcher(failure.reason());
      bucketLimit =
          Math.max(
              FEWEST_BUCKETS,
              Math.min(
                  bucketLimit,
                  limit.find()
                      ? (int) (Integer.parseInt(limit.group(1)) * 0.92)
                      : bucketLimit / 2));
      if (batch.size() > 1) {
        sendInHalves(batch);
        return;
      }
    } else if (failure.kind() == SearchFailure.Kind.REFUSED && byOwner.size() > 1) {
      byOwner.values().forEach(this::send);
      return;
    } else if (failure.kind() == SearchFailure.Kind.REFUSED && request.avoidAskingTogether()) {
      send(batch);
      return;
    }
    batch.forEach(ask -> ask.result().completeExceptionally(new Unsettled(failure.reason())));
  }
}
