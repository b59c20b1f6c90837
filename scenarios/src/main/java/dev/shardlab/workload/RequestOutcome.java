package dev.shardlab.workload;

import dev.shardlab.network.Failure;
import dev.shardlab.operation.Attempt;
import dev.shardlab.operation.Broadcast;
import dev.shardlab.operation.Operation;
import dev.shardlab.operation.Parallel;
import dev.shardlab.operation.Search;
import dev.shardlab.operation.SearchScope;
import dev.shardlab.rest.PreparedRequest;
import dev.shardlab.shard.StoreTask;
import dev.shardlab.shard.WriteOutcome;
import java.util.List;
import java.util.Objects;

/**
 * What a client sees of one request.
 *
 * @param failures of the request or of its parts: searches, shards or writes
 * @param answered whether any part succeeded
 * @param partials the searches that say that they lack something
 */
record RequestOutcome(boolean answered, List<Problem> failures, List<PartialAnswer> partials) {
  private static final int TOO_MANY_REQUESTS = 429;

  /** A failure, by its innermost cause. */
  record Problem(boolean isRejection, String type, String reason) {
    static Problem of(Failure failure) {
      Failure cause = failure.cause();
      boolean rejected = failure.status() == TOO_MANY_REQUESTS;
      return cause == null || rejected
          ? new Problem(rejected, failure.type(), failure.reason())
          : of(cause);
    }
  }

  static RequestOutcome refused(Failure failure) {
    return new RequestOutcome(false, List.of(Problem.of(failure)), List.of());
  }

  /** Sends a request, and keeps of its answer only what is reported. */
  static Operation<RequestOutcome> to(PreparedRequest request) {
    if (request instanceof PreparedRequest.Searches searches) {
      Parallel<RequestOutcome> all =
          new Parallel<>(
              searches.all().stream().map(RequestOutcome::search).toList(), searches.concurrency());
      return session -> all.run(session).thenApply(RequestOutcome::join);
    }
    if (request instanceof PreparedRequest.Writes writes) {
      return session ->
          writes
              .bulk()
              .run(session)
              .thenApply(
                  bulk -> ofParts(bulk.items().stream().map(RequestOutcome::attempt).toList()));
    }
    Broadcast<?> refresh =
        Broadcast.of(((PreparedRequest.Refresh) request).indices(), new StoreTask.Refresh());
    return session ->
        refresh
            .run(session)
            .thenApply(
                parts -> ofParts(parts.stream().<Attempt<?>>map(Broadcast.Part::outcome).toList()));
  }

  boolean isWhole() {
    return failures.isEmpty() && partials.isEmpty();
  }

  private static Operation<RequestOutcome> search(PreparedRequest.SearchItem asked) {
    return asked
        .parse()
        .then(
            request ->
                session -> {
                  long nowMillis = session.nowMillis();
                  List<SearchScope.Target> targets = asked.scope().targets(session);
                  return new Search(asked.scope(), request)
                      .run(session)
                      .thenApply(
                          answer -> {
                            if (!answer.progress().timedOut()
                                && answer.shards().successful() == answer.shards().total()) {
                              return new RequestOutcome(true, List.of(), List.of());
                            }
                            return new RequestOutcome(
                                true,
                                answer.shards().failures().stream()
                                    .map(shard -> Problem.of(Failure.of(shard.reason())))
                                    .toList(),
                                List.of(
                                    new PartialAnswer(
                                        asked.parse().body(),
                                        request,
                                        targets,
                                        nowMillis,
                                        answer)));
                          });
                });
  }

  private static Attempt<?> attempt(WriteOutcome outcome) {
    return outcome instanceof WriteOutcome.Refused refused
        ? new Attempt<>(null, refused.failure())
        : new Attempt<>(outcome, null);
  }

  private static RequestOutcome ofParts(List<? extends Attempt<?>> parts) {
    List<Problem> failures =
        parts.stream().map(Attempt::failure).filter(Objects::nonNull).map(Problem::of).toList();
    return new RequestOutcome(
        failures.isEmpty() || failures.size() < parts.size(), failures, List.of());
  }

  private static RequestOutcome join(List<Attempt<RequestOutcome>> attempts) {
    List<RequestOutcome> parts =
        attempts.stream()
            .map(part -> part.failure() == null ? part.orThrow() : refused(part.failure()))
            .toList();
    return new RequestOutcome(
        parts.stream().anyMatch(RequestOutcome::answered),
        parts.stream().flatMap(part -> part.failures().stream()).toList(),
        parts.stream().flatMap(part -> part.partials().stream()).toList());
  }
}
