package dev.shardlab.network;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.engine.EngineException;
import dev.shardlab.json.Json;
import dev.shardlab.memory.HeapFull;
import dev.shardlab.query.DeadlineExceeded;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CompletionException;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An error as data, so that it can cross a network and be one item of a response. */
public record Failure(
    int status, String type, String reason, Map<String, Object> details, @Nullable Failure cause) {

  /** A reason may quote the request, and a response repeats it for each shard and cause. */
  private static final int LONGEST_REASON = 10_000;

  /** Runs some work and reports what it throws, running out of stack or heap included. */
  public static void guard(Runnable work, Consumer<Failure> onFailure) {
    try {
      work.run();
    } catch (RuntimeException
        | StackOverflowError
        | OutOfMemoryError
        | AssertionError
        | LinkageError e) {
      onFailure.accept(of(e));
    }
  }

  public static Failure of(Throwable error) {
    Throwable cause = error.getCause();
    if (error instanceof CompletionException && cause != null) {
      return of(cause);
    }
    EngineException known = asEngineException(error);
    return new Failure(
        known.status(),
        known.type(),
        shortened(known.reason()),
        known.details(),
        cause == null ? null : of(cause));
  }

  /** The engines' 429 for a full queue. */
  public static Failure rejected(String queue, int capacity) {
    return of(
        new EngineException(
            429,
            "rejected_execution_exception",
            "rejected execution: the [" + queue + "] queue is at its capacity of " + capacity));
  }

  public EngineException toException() {
    EngineException error = new EngineException(status, type, reason);
    for (Map.Entry<String, Object> detail : details.entrySet()) {
      error = error.with(detail.getKey(), detail.getValue());
    }
    return cause == null ? error : error.causedBy(cause.toException());
  }

  /** The error object of a response, without a root cause. */
  public ObjectNode toJson() {
    ObjectNode json = Json.object().put("type", type).put("reason", reason);
    details.forEach((name, value) -> json.set(name, Json.mapper().valueToTree(value)));
    return cause == null ? json : json.set("caused_by", cause.toJson());
  }

  private static String shortened(String reason) {
    int half = LONGEST_REASON / 2;
    return reason.length() <= LONGEST_REASON
        ? reason
        : reason.substring(0, half) + "..." + reason.substring(reason.length() - half);
  }

  private static EngineException asEngineException(Throwable error) {
    if (error instanceof EngineException known) {
      return known;
    }
    if (error instanceof HeapFull full) {
      return full.refusal();
    }
    if (error instanceof DeadlineExceeded) {
      return new EngineException(504, "search_timeout_exception", "Time exceeded");
    }
    if (error instanceof StackOverflowError) {
      return EngineException.illegalArgument("the request is nested too deeply");
    }
    if (error instanceof OutOfMemoryError) {
      return new EngineException(
          429,
          "circuit_breaking_exception",
          "Data too large: the request does not fit in the heap");
    }
    String type =
        error
            .getClass()
            .getSimpleName()
            .replaceAll("(?<=[a-z])(?=[A-Z])", "_")
            .toLowerCase(Locale.ROOT);
    if (error instanceof IllegalArgumentException) {
      return EngineException.badRequest(type, String.valueOf(error.getMessage()));
    }
    // Anything else is a defect in Shardlab, and the place is what a bug report needs.
    String place = Stream.of(error.getStackTrace()).findFirst().map(top -> " at " + top).orElse("");
    return new EngineException(500, type, error.getMessage() + place);
  }
}
