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
  /** How long a thread without work looks for more: about what it would cost to wake it. */
  private static final long LINGER_NANOS = Long.getLong("linger", 100_000);

  private final Queue<Runnable> ready = new ConcurrentLinkedQueue<>();
  private final ThreadPoolExecutor threads;

  /** Whether a thread has been woken and has not yet looked for work. One is enough. */
  private final AtomicBoolean summoned = new AtomicBoolean();

  /** Whether a thread is lingering, and so will take the next task without being woken. */
  private final AtomicBoolean lingering = new AtomicBoolean();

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
    if (!ready.isEmpty() && !lingering.get() && summoned.compareAndSet(false, true)) {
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
      if (task != null) {
        summonIfNeeded();
        run(task);
      } else if (!linger(wanted)) {
        return;
      }
    }
  }

  /** Returns whether there is work again. */
  private boolean linger(BooleanSupplier wanted) {
    if (!lingering.compareAndSet(false, true)) {
      return false;
    }
    long start = System.nanoTime();
    while (ready.isEmpty() && wanted.getAsBoolean() && System.nanoTime() - start < LINGER_NANOS) {
      Thread.onSpinWait();
    }
    lingering.set(false);
    return !ready.isEmpty();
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
