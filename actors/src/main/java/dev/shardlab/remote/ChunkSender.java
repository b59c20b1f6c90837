package dev.shardlab.remote;

import com.esotericsoftware.kryo.io.Output;
import dev.shardlab.network.Failure;
import java.io.OutputStream;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;

/**
 * The sending end of a link. Messages wait as objects, and are written one at a time, only as fast
 * as the other end takes the chunks. So one of any size needs only a window's worth of memory, and
 * Artery's queue, which drops what does not fit, never fills.
 */
final class ChunkSender {
  /** A quarter of Artery's largest frame. */
  static final int CHUNK_BYTES = 64 << 10;

  static final int WINDOW_CHUNKS = 32;

  private final int from;
  private final int to;
  private final Consumer<Frame> peer;
  private final ExecutorService writer;
  private final Output output = new Output(CHUNK_BYTES);
  private final AtomicLong accepted = new AtomicLong();
  private final AtomicLong written = new AtomicLong();
  private final Deque<Frame.Chunk> unacknowledged = new ArrayDeque<>();
  private long nextNumber;
  private long oldestAtLastTick = -1;
  private long acceptedAtLastTick;
  private volatile boolean backedUp;

  ChunkSender(int from, int to, Consumer<Frame> peer, ExecutorService writer) {
    this.from = from;
    this.to = to;
    this.peer = peer;
    this.writer = writer;
    output.setOutputStream(new Chunker());
  }

  void send(Consumer<Output> message, Consumer<Failure> onFailure) {
    accepted.incrementAndGet();
    writer.execute(
        () -> {
          output.reset();
          Failure.catching(
              () -> {
                message.accept(output);
                emit(output.toBytes(), Frame.ChunkEnd.LAST);
              },
              error -> {
                if (!writer.isShutdown()) {
                  emit(new byte[0], Frame.ChunkEnd.ABANDONED);
                  onFailure.accept(Failure.of(error));
                }
              });
          written.incrementAndGet();
        });
  }

  synchronized void onAck(long taken) {
    while (!unacknowledged.isEmpty() && unacknowledged.element().number() < taken) {
      unacknowledged.remove();
    }
    notifyAll();
  }

  /** Sends again what has made no progress since the last tick, as after a broken connection. */
  synchronized void tick() {
    long oldest = unacknowledged.isEmpty() ? -1 : unacknowledged.element().number();
    if (oldest == oldestAtLastTick) {
      unacknowledged.forEach(peer);
    }
    oldestAtLastTick = oldest;
    backedUp = written.get() < acceptedAtLastTick;
    acceptedAtLastTick = accepted.get();
  }

  /** Whether some message has been waiting or under way for more than a tick. */
  boolean isBackedUp() {
    return backedUp;
  }

  synchronized void close() {
    writer.shutdownNow();
  }

  private synchronized void emit(byte[] bytes, Frame.ChunkEnd ending) {
    try {
      while (unacknowledged.size() >= WINDOW_CHUNKS) {
        wait();
      }
    } catch (InterruptedException closed) {
      Thread.currentThread().interrupt();
      throw new CancellationException();
    }
    Frame.Chunk chunk = new Frame.Chunk(from, to, nextNumber++, bytes, ending);
    unacknowledged.add(chunk);
    peer.accept(chunk);
  }

  /** Gets Kryo's buffer whenever that is full. */
  private final class Chunker extends OutputStream {
    @Override
    public void write(byte[] bytes, int offset, int length) {
      emit(Arrays.copyOfRange(bytes, offset, offset + length), Frame.ChunkEnd.MORE);
    }

    @Override
    public void write(int value) {
      emit(new byte[] {(byte) value}, Frame.ChunkEnd.MORE);
    }
  }
}
