package dev.shardlab.coordinator;

import dev.shardlab.network.Address;
import dev.shardlab.network.Failure;
import dev.shardlab.network.Reply;
import dev.shardlab.network.ReplyTo;
import dev.shardlab.shard.SearchClock;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.apache.pekko.actor.Cancellable;
import org.apache.pekko.actor.typed.javadsl.ActorContext;
import org.jspecify.annotations.Nullable;

/** The calls of one {@link Job} that have no answer yet. Each has a number and a timer. */
final class OpenCalls {
  static final Failure NO_ANSWER =
      new Failure(
          503,
          "receive_timeout_transport_exception",
          "a node did not answer in time",
          Map.of(),
          null);

  /** A search that a node is working on. */
  record RunningSearch(int node, SearchClock search) {}

  private record OpenCall(
      int node,
      CompletableFuture<Object> answer,
      Cancellable timeOut,
      @Nullable SearchClock search) {}

  private final ActorContext<Reply> job;
  private final Address<Reply> address;
  private final Map<Long, OpenCall> byNumber = new LinkedHashMap<>();
  private long count;

  OpenCalls(ActorContext<Reply> job, Address<Reply> address) {
    this.job = job;
    this.address = address;
  }

  /**
   * Sends a call, whose future fails with {@link #NO_ANSWER} after {@code longest}.
   *
   * @param search names the search that the call is part of, if any
   */
  @SuppressWarnings("unchecked") // The job pairs each message with the type of its answer.
  <R> CompletableFuture<R> open(
      int node, Duration longest, @Nullable SearchClock search, Consumer<ReplyTo> send) {
    long number = count++;
    CompletableFuture<Object> answer = new CompletableFuture<>();
    Cancellable timeOut =
        job.scheduleOnce(longest, address.actor(), new Reply.Failed(number, NO_ANSWER));
    byNumber.put(number, new OpenCall(node, answer, timeOut, search));
    send.accept(new ReplyTo(address, number));
    return (CompletableFuture<R>) answer;
  }

  /** Does nothing for a call that has ended already. */
  void settle(long number, Consumer<CompletableFuture<Object>> completion) {
    OpenCall call = byNumber.remove(number);
    if (call != null) {
      call.timeOut().cancel();
      completion.accept(call.answer());
    }
  }

  void failAllTo(int node, RuntimeException error) {
    new LinkedHashMap<>(byNumber)
        .forEach(
            (number, call) -> {
              if (call.node() == node) {
                settle(number, answer -> answer.completeExceptionally(error));
              }
            });
  }

  List<RunningSearch> searches() {
    return byNumber.values().stream()
        .<RunningSearch>mapMulti(
            (call, running) -> {
              if (call.search() != null) {
                running.accept(new RunningSearch(call.node(), call.search()));
              }
            })
        .distinct()
        .toList();
  }

  boolean isEmpty() {
    return byNumber.isEmpty();
  }

  void cancelTimers() {
    byNumber.values().forEach(call -> call.timeOut().cancel());
  }
}
