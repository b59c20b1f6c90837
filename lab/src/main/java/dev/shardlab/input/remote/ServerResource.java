package dev.shardlab.input.remote;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.input.InputException;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;

/**
 * A point in time or a scroll. It is freed when it is closed, and also if the JVM is stopped first.
 */
public final class ServerResource implements AutoCloseable {
  private final Consumer<String> free;
  private final Thread hook = new Thread(this::free);
  private final AtomicReference<String> id;

  ServerResource(String id, Consumer<String> free) {
    this.id = new AtomicReference<>(id);
    this.free = free;
    Runtime.getRuntime().addShutdownHook(hook);
  }

  public String id() {
    return requireNonNull(id.get());
  }

  /** A response may give a newer id. */
  void renew(JsonNode newer) {
    id.updateAndGet(old -> old.isEmpty() ? old : newer.asText(old));
  }

  @Override
  public void close() {
    free();
    try {
      Runtime.getRuntime().removeShutdownHook(hook);
    } catch (IllegalStateException shuttingDown) {
      // The hook is running, and finds nothing left to free.
    }
  }

  /** Synchronized, so that the hook keeps the JVM alive while another thread is at it. */
  private synchronized void free() {
    String open = requireNonNull(id.getAndSet(""));
    try {
      if (!open.isEmpty()) {
        free.accept(open);
      }
    } catch (InputException unreachable) {
      // It expires by itself, and whatever went wrong before this matters more.
    }
  }
}
