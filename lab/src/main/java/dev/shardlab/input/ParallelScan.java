package dev.shardlab.input;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.concurrent.CancellationException;
import java.util.function.LongConsumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Runs {@link LineScanner}s over a file on all cores. Each thread reads a chunk of whole lines,
 * scans it, and hands over its block once all earlier ones have been.
 */
final class ParallelScan {
  /** Small enough to stay in a core's cache. The scan stops at a line that is longer. */
  static final int CHUNK_BYTES = 1 << 18;

  /** Beyond this, the threads would only wait for the file and for their turns. */
  private static final int MOST_THREADS = 8;

  private static final byte[] BYTE_ORDER_MARK = "\uFEFF".getBytes(StandardCharsets.UTF_8);

  /**
   * One thread's tools.
   *
   * @param handOver is given the number of the chunk's first line
   */
  record Worker(LineScanner scanner, LongConsumer handOver) {}

  private final InputStream in;
  private final long headerLines;

  /** Guards the input and the fields below, up to {@link #next}. */
  private final Object reading = new Object();

  private byte[] unfinishedLine = new byte[0];
  private long chunksRead;
  private boolean hasEnded;

  /** The first line that has not been handed over. This object guards it and the rest. */
  private LineStart next = LineStart.FIRST;

  private long chunksDone;
  private boolean isComplete;
  private volatile boolean hasStopped;

  private ParallelScan(InputStream in, long headerLines) {
    this.in = in;
    this.headerLines = headerLines;
  }

  /**
   * Returns the first line that was not taken, or null if all were.
   *
   * @param sizeHint about how many bytes there are
   */
  static @Nullable LineStart run(
      InputStream in, long sizeHint, long headerLines, Supplier<Worker> workers) {
    ParallelScan scan = new ParallelScan(in, headerLines);
    int threads = Math.min(MOST_THREADS, Runtime.getRuntime().availableProcessors());
    Stream.generate(workers)
        .limit(Math.min(threads, 1 + sizeHint / CHUNK_BYTES))
        .toList()
        .parallelStream()
        .forEach(scan::work);
    return scan.isComplete ? null : scan.next;
  }

  /**
   * @param end just after a line feed
   * @param isSound false if the file could not be read, or a line is too long
   */
  private record Chunk(long number, int end, boolean isLast, boolean isSound) {}

  private void work(Worker worker) {
    byte[] bytes = new byte[CHUNK_BYTES + 2 * Long.BYTES];
    try {
      for (Chunk chunk; (chunk = read(bytes)) != null; ) {
        scan(chunk, bytes, worker);
      }
    } catch (RuntimeException | Error failure) {
      stop();
      throw failure;
    }
  }

  private @Nullable Chunk read(byte[] bytes) {
    synchronized (reading) {
      if (hasEnded || hasStopped) {
        return null;
      }
      int length = unfinishedLine.length;
      System.arraycopy(unfinishedLine, 0, bytes, 0, length);
      try {
        length += in.readNBytes(bytes, length, CHUNK_BYTES - length);
      } catch (IOException leftToTheReader) {
        hasEnded = true;
        return new Chunk(chunksRead++, 0, true, false);
      }
      if (length < CHUNK_BYTES) {
        hasEnded = true;
        bytes[length] = '\n';
        return new Chunk(chunksRead++, length + 1, true, true);
      }
      int end = length;
      while (end > 0 && bytes[end - 1] != '\n') {
        end--;
      }
      unfinishedLine = Arrays.copyOfRange(bytes, end, length);
      hasEnded = end == 0;
      return new Chunk(chunksRead++, end, hasEnded, end > 0);
    }
  }

  private void scan(Chunk chunk, byte[] bytes, Worker worker) {
    int start = chunk.number() == 0 ? afterHeader(bytes, chunk.end()) : 0;
    if (start == LineScanner.STOP) {
      stop();
      return;
    }
    int at = start;
    int lines = chunk.number() == 0 ? (int) headerLines : 0;
    LineScanner scanner = worker.scanner();
    while (at < chunk.end()) {
      int after = scanner.scan(bytes, at, lines);
      if (after == LineScanner.STOP) {
        break;
      }
      at = after;
      lines++;
    }
    handOver(chunk, worker, at, lines);
  }

  private synchronized void handOver(Chunk chunk, Worker worker, int bytesTaken, int lines) {
    while (chunksDone < chunk.number() && !hasStopped) {
      try {
        wait();
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw new CancellationException("interrupted while reading a file");
      }
    }
    if (hasStopped) {
      return;
    }
    worker.handOver().accept(next.line());
    next = new LineStart(next.offset() + bytesTaken, next.line() + lines);
    hasStopped = !chunk.isSound() || bytesTaken < chunk.end();
    isComplete = chunk.isLast() && !hasStopped;
    chunksDone++;
    notifyAll();
  }

  private synchronized void stop() {
    hasStopped = true;
    notifyAll();
  }

  /** Stops at UTF-16, and wherever a reader might count the header's lines otherwise. */
  private int afterHeader(byte[] bytes, int end) {
    int mark = BYTE_ORDER_MARK.length;
    int at = Arrays.equals(bytes, 0, mark, BYTE_ORDER_MARK, 0, mark) ? mark : 0;
    boolean isQuoted = false;
    for (long line = 0; line < headerLines; at++) {
      if (at >= end
          || bytes[at] == 0
          || bytes[at] == (byte) 0xFF
          || (bytes[at] == '\r' && bytes[at + 1] != '\n')
          || (bytes[at] == '\n' && isQuoted)) {
        return LineScanner.STOP;
      }
      isQuoted ^= bytes[at] == '"';
      line += bytes[at] == '\n' ? 1 : 0;
    }
    return at;
  }
}
