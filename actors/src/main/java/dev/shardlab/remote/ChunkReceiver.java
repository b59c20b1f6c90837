package dev.shardlab.remote;

import com.esotericsoftware.kryo.io.Input;
import dev.shardlab.network.Defects;
import dev.shardlab.network.Failure;
import java.io.InputStream;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.LongConsumer;

/** The receiving end of a link. It reads each message while its chunks come in. */
final class ChunkReceiver {
  private final int node;
  private final Consumer<Frame> peer;
  private final ExecutorService thread;
  private final BiConsumer<Input, Message> reader;
  private final BlockingQueue<Frame.Chunk> arrived = new LinkedBlockingQueue<>();
  private final Input input = new Input(ChunkSender.CHUNK_BYTES);
  private long expected;
  private boolean withinMessage;
  private volatile long taken;

  ChunkReceiver(
      int node, Consumer<Frame> peer, ExecutorService thread, BiConsumer<Input, Message> reader) {
    this.node = node;
    this.peer = peer;
    this.thread = thread;
    this.reader = reader;
  }

  /** From one thread at a time. A chunk that follows a lost one is dropped, and comes again. */
  void onChunk(Frame.Chunk chunk) {
    if (chunk.number() != expected) {
      peer.accept(new Frame.Ack(node, taken)); // The last one may have been lost.
      return;
    }
    expected++;
    arrived.add(chunk);
    if (!withinMessage) {
      thread.execute(this::readMessage);
    }
    withinMessage = chunk.ending() == Frame.ChunkEnd.MORE;
  }

  void close() {
    thread.shutdownNow();
  }

  private void readMessage() {
    try {
      Message message = new Message();
      input.setInputStream(message);
      // A message that was abandoned may lack even its header.
      Failure.catching(
          () -> reader.accept(input, message),
          error -> {
            if (!message.isAbandoned()) {
              Defects.log(error);
            }
          });
      message.skipRest();
    } catch (CancellationException closed) {
      arrived.clear();
    }
  }

  private Frame.Chunk take() {
    try {
      Frame.Chunk chunk = arrived.take();
      taken = chunk.number() + 1;
      peer.accept(new Frame.Ack(node, taken));
      return chunk;
    } catch (InterruptedException closed) {
      Thread.currentThread().interrupt();
      throw new CancellationException();
    }
  }

  final class Message extends InputStream {
    private LongConsumer admit = bytes -> {};
    private Frame.Chunk chunk = take();
    private int position;

    @Override
    public int read(byte[] into, int offset, int length) {
      while (position == chunk.bytes().length) {
        if (chunk.ending() != Frame.ChunkEnd.MORE) {
          return -1;
        }
        chunk = take();
        position = 0;
        admit.accept(chunk.bytes().length);
      }
      int count = Math.min(length, chunk.bytes().length - position);
      System.arraycopy(chunk.bytes(), position, into, offset, count);
      position += count;
      return count;
    }

    @Override
    public int read() {
      byte[] one = new byte[1];
      return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
    }

    /** The listener gets the size of each further chunk, and may throw to drop the message. */
    void onEachChunk(LongConsumer listener) {
      admit = listener;
    }

    /** Whether the link has closed, or the sender gave it up and so has reported the failure. */
    boolean isAbandoned() {
      return chunk.ending() == Frame.ChunkEnd.ABANDONED || thread.isShutdown();
    }

    private void skipRest() {
      while (chunk.ending() == Frame.ChunkEnd.MORE) {
        chunk = take();
      }
    }
  }
}
