package dev.shardlab.network;

import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs the actors on as few threads as their work allows. A request passes through a chain of
 * actors, and waking a thread for each link costs more than most requests do. So a task that is
 * submitted by a running task waits until that one ends, and another thread is woken only when two
 * tasks are ready at once. While one request has the cluster to itself, even that waits for {@link
 * #beforeLongWork}. A task must therefore never block on a task that it submitted.
 */
public final class ActorExecutor implements Executor, AutoCloseable {
  /** About as long as it takes to put a thread to sleep and wake it again. */
  private static final long SPIN_NANOS =
      Runtime.getRuntime().availableProcessors() > 1 ? 150_000 : 0;

  /** The executor whose tasks a thread is running. */
  private static final ThreadLocal<@Nullable ActorExecutor> CURRENT = new ThreadLocal<>();

  private final Queue<Runnable> ready = new ConcurrentLinkedQueue<>();
  private final ThreadPoolExecutor threads;

  /** Whether a thread has been woken and has not yet looked for work. One is enough. */
  private final AtomicBoolean wakeUpPending = new AtomicBoolean();

  @SuppressWarnings(
      "ThreadLocalUsage") // A thread may run one cluster's actors while it calls another.
  private final BooleanSupplier alone;

  /** {@code alone} says whether at most one request is in flight. */
  public ActorExecutor(int size, BooleanSupplier alone) {
    this.alone = alone;
    threads =
        new ThreadPoolExecutor(
            size,
            size,
            0,
            TimeUnit.SECONDS,
            new LinkedBlockingQueue<>(),
            task -> {
              Thread thread = new Thread(task, "shardlab-actors");
              thread.setDaemon(true);
              return thread;
            },
            new ThreadPoolExecutor.DiscardPolicy());
  }

  /** For an actor that may now be busy for a while: another thread takes the tasks that wait. */
  public static void beforeLongWork() {
    ActorExecutor executor = CURRENT.get();
    if (executor != null) {
      executor.wakeThreadIfNeeded();
    }
  }

  @Override
  public void execute(Runnable task) {
    ready.add(task);
    if (CURRENT.get() != this) {
      wakeThreadIfNeeded();
    }
  }

  /**
   * Starts a request, and runs its actors on the calling thread until it is done or none has been
   * ready for a moment. It runs none beside other requests, whose actors could delay the caller.
   */
  public <R> CompletableFuture<R> join(Supplier<CompletableFuture<R>> request) {
    ActorExecutor outer = CURRENT.get(); // A thread may run one cluster's actors and call another.
    CURRENT.set(this);
    try {
      CompletableFuture<R> result = request.get();
      Thread caller = Thread.currentThread();
      BooleanSupplier wanted =
          () -> !result.isDone() && alone.getAsBoolean() && !caller.isInterrupted();
      do {
        work(wanted);
      } while (spinForTask(wanted));
      return result;
    } finally {
      stopWorking(outer);
    }
  }

  @Override
  public void close() {
    threads.shutdown();
  }

  private void wakeThreadIfNeeded() {
    if (!ready.isEmpty() && wakeUpPending.compareAndSet(false, true)) {
      threads.execute(this::runWorker);
    }
  }

  private void runWorker() {
    wakeUpPending.set(false);
    CURRENT.set(this);
    try {
      work(() -> true);
    } finally {
      stopWorking(null);
    }
  }

  private void stopWorking(@Nullable ActorExecutor outer) {
    CURRENT.set(outer);
    wakeThreadIfNeeded();
  }

  /** Shards that started together end together, so the last one's answer is seldom far behind. */
  private boolean spinForTask(BooleanSupplier wanted) {
    for (long start = System.nanoTime();
        wanted.getAsBoolean() && System.nanoTime() - start < SPIN_NANOS;
        Thread.onSpinWait()) {
      if (!ready.isEmpty()) {
        return true;
      }
    }
    return false;
  }

  private void work(BooleanSupplier wanted) {
    while (wanted.getAsBoolean()) {
      Runnable task = ready.poll();
      if (task == null) {
        return;
      }
      if (!alone.getAsBoolean()) {
        wakeThreadIfNeeded();
      }
      run(task);
    }
  }

  /** A mailbox that finds its thread interrupted clears the flag and throws, undeclared. */
  private static void run(Runnable task) {
    try {
      task.run();
    } catch (Exception e) {
      if (!(e instanceof InterruptedException)) {
        throw e;
      }
      Thread.currentThread().interrupt();
    }
  }
}
