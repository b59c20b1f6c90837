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

/**
 * Runs the actors on as few threads as their work allows. A request passes through a chain of
 * actors, and waking a thread for each link costs more than most requests do. So a task that is
 * submitted by a running task waits until that one ends, and another thread is woken only when two
 * tasks are ready at once. A task must therefore never block on a task that it submitted.
 */
public final class ActorExecutor implements Executor, AutoCloseable {
  private final Queue<Runnable> ready = new ConcurrentLinkedQueue<>();
  private final ThreadPoolExecutor threads;

  /** Whether a thread has been woken and has not yet looked for work. One is enough. */
  private final AtomicBoolean wakeUpPending = new AtomicBoolean();

  @SuppressWarnings(
      "ThreadLocalUsage") // A thread may run one cluster's actors while it calls another.
  private final ThreadLocal<Boolean> working = ThreadLocal.withInitial(() -> false);

  public ActorExecutor(int size) {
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

  @Override
  public void execute(Runnable task) {
    ready.add(task);
    if (!working.get()) {
      wakeThreadIfNeeded();
    }
  }

  /**
   * Starts a request, and runs its actors on the calling thread until it is done or none is ready.
   *
   * @param alone whether this is the only request; the actors of others could delay the caller
   */
  public <R> CompletableFuture<R> join(
      Supplier<CompletableFuture<R>> request, BooleanSupplier alone) {
    working.set(true);
    try {
      CompletableFuture<R> result = request.get();
      Thread caller = Thread.currentThread();
      work(() -> !result.isDone() && alone.getAsBoolean() && !caller.isInterrupted());
      return result;
    } finally {
      stopWorking();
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
    working.set(true);
    try {
      work(() -> true);
    } finally {
      stopWorking();
    }
  }

  private void stopWorking() {
    working.remove();
    wakeThreadIfNeeded();
  }

  private void work(BooleanSupplier wanted) {
    while (wanted.getAsBoolean()) {
      Runnable task = ready.poll();
      if (task == null) {
        return;
      }
      wakeThreadIfNeeded();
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
