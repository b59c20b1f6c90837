package dev.shardlab.network;

import static java.util.Objects.requireNonNullElse;
import static java.util.Objects.requireNonNullElseGet;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.engine.EngineException;
import dev.shardlab.json.Json;
import dev.shardlab.memory.DeadlineExceeded;
import dev.shardlab.memory.HeapFull;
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
    catching(work, error -> onFailure.accept(of(error)));
  }

  /** As {@link #guard}, for a caller that expects some errors which are no refusals. */
  public static void catching(Runnable work, Consumer<Throwable> onError) {
    try {
      work.run();
    } catch (RuntimeException | Error e) {
      onError.accept(e);
    }
  }

  /**
   * Bad input is refused where it is found, with an {@link EngineException}. So any other error,
   * but for a lack of time or memory, is a defect: it is logged here, and becomes a 500.
   */
  public static Failure of(Throwable error) {
    if (error instanceof CompletionException && error.getCause() != null) {
      return of(error.getCause());
    }
    EngineException refusal = asRefusal(error);
    if (refusal != null) {
      return of(refusal, error.getCause());
    }
    Defects.log(error);
    String place = Stream.of(error.getStackTrace()).findFirst().map(top -> " at " + top).orElse("");
    return of(new EngineException(500, typeOf(error), messageOf(error) + place), error.getCause());
  }

  /** A cause was attached on purpose, so it is not logged as a defect. */
  private static Failure of(EngineException error, @Nullable Throwable cause) {
    Failure below = null;
    if (cause != null) {
      EngineException described =
          requireNonNullElseGet(
              asRefusal(cause),
              () -> new EngineException(error.status(), typeOf(cause), messageOf(cause)));
      below = of(described, cause.getCause());
    }
    return new Failure(
        error.status(), error.type(), shortened(error.reason()), error.details(), below);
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

  private static @Nullable EngineException asRefusal(Throwable error) {
    if (error instanceof EngineException known) {
      return known;
    }
    if (error instanceof HeapFull full) {
      return full.refusal();
    }
    if (error instanceof DeadlineExceeded) {
      return new EngineException(504, "search_timeout_exception", "Time exceeded");
    }

    if (error instanceof OutOfMemoryError) {
      return new EngineException(
          429,
          "circuit_breaking_exception",
          "Data too large: the request does not fit in " + HeapFull.heapName());
    }
    return null;
  }

  private static String typeOf(Throwable error) {
    return error
        .getClass()
        .getSimpleName()
        .replaceAll("(?<=[a-z])(?=[A-Z])", "_")
        .toLowerCase(Locale.ROOT);
  }

  private static String messageOf(Throwable error) {
    return requireNonNullElse(error.getMessage(), error.getClass().getSimpleName());
  }
}
