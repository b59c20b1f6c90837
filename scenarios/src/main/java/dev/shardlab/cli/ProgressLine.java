package dev.shardlab.cli;

import dev.shardlab.input.Progress;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.Locale;
import java.util.function.LongSupplier;

/** Shows how far a job is, once it has taken long enough for someone to wonder. */
final class ProgressLine implements Progress, AutoCloseable {
  private static final Duration PATIENCE = Duration.ofSeconds(2);
  private static final Duration REDRAW = Duration.ofMillis(200);

  /** A log cannot take a line back, so it gets few. */
  private static final Duration LOG = Duration.ofSeconds(10);

  private static final int BAR_WIDTH = 20;

  private final PrintWriter err;
  private final boolean redraws;
  private final LongSupplier nanos;
  private String job = "";
  private long startNanos;
  private long nextNanos;
  private int drawnWidth;

  ProgressLine(PrintWriter err, boolean redraws, LongSupplier nanos) {
    this.err = err;
    this.redraws = redraws;
    this.nanos = nanos;
  }

  @Override
  public void update(String name, long done, long total) {
    long now = nanos.getAsLong();
    if (!name.equals(job)) {
      close();
      job = name;
      startNanos = now;
      nextNanos = now + PATIENCE.toNanos();
    }
    if (done >= total) {
      close();
    } else if (now - nextNanos >= 0) {
      nextNanos = now + (redraws ? REDRAW : LOG).toNanos();
      draw((double) Math.max(done, 1) / (double) total, now - startNanos);
    }
  }

  /** Wipes the line, so that what is printed next stands alone. */
  @Override
  public void close() {
    if (drawnWidth > 0) {
      err.print("\r" + " ".repeat(drawnWidth) + "\r");
      err.flush();
    }
    drawnWidth = 0;
    job = "";
  }

  private void draw(double share, long spentNanos) {
    int filled = (int) (share * BAR_WIDTH);
    long secondsLeft = Math.max(1, Math.round(spentNanos / 1e9 * (1 - share) / share));
    String line =
        String.format(
            Locale.ROOT,
            "%s [%s%s] %2d%%, about %d s left",
            job.replaceFirst(" .*/", " "),
            "#".repeat(filled),
            "-".repeat(BAR_WIDTH - filled),
            (int) (100 * share),
            secondsLeft);
    if (redraws) {
      drawnWidth = Math.max(drawnWidth, line.length());
      err.print("\r" + line + " ".repeat(drawnWidth - line.length()));
    } else {
      err.println(line);
    }
    err.flush();
  }
}
