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
 * actors, and waking a thread for each link costs more than most requests do. So the actor that a
 * task wakes waits for the end of that task, and another thread is woken only when a task begins
 * while a second is ready. A task must therefore never wait for one that it has woken.
 */
public final class Crew implements Executor, AutoCloseable {
  private final Queue<Runnable> ready = new ConcurrentLinkedQueue<>();
  private final ThreadPoolExecutor threads;

  /** Whether a thread has been woken and has not yet looked for work. One is enough. */
  private final AtomicBoolean summoned = new AtomicBoolean();

  @SuppressWarnings("ThreadLocalUsage") // A thread may work for one crew while it calls another.
  private final ThreadLocal<Boolean> working = ThreadLocal.withInitial(() -> false);

  public Crew(int size) {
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
      summonIfNeeded();
    }
  }

  /**
   * Starts a request, and runs its actors on the calling thread until it is done or none is ready.
   *
   * @param alone whether there is no other request, whose work might hold this caller up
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
      leave();
    }
  }

  @Override
  public void close() {
    threads.shutdown();
  }

  private void summonIfNeeded() {
    if (!ready.isEmpty() && summoned.compareAndSet(false, true)) {
      threads.execute(this::arrive);
    }
  }

  private void arrive() {
    summoned.set(false);
    working.set(true);
    try {
      work(() -> true);
    } finally {
      leave();
    }
  }

  private void leave() {
    working.remove();
    summonIfNeeded();
  }

  private void work(BooleanSupplier wanted) {
    while (wanted.getAsBoolean()) {
      Runnable task = ready.poll();
      if (task == null) {
        return;
      }
      summonIfNeeded();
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
