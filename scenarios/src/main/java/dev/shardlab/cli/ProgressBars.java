package dev.shardlab.cli;

import dev.shardlab.input.Progress;
import java.io.PrintWriter;
import java.time.Duration;
import me.tongfei.progressbar.DelegatingProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;

/** Shows a bar for a job once it has taken long enough for someone to wonder. */
final class ProgressBars implements Progress, AutoCloseable {
  private static final Duration PATIENCE = Duration.ofSeconds(2);
  private static final int WIDTH = 79;
  private static final int REDRAW_MILLIS = 250;

  /** A log cannot take a line back, so it gets few. */
  private static final int LOG_MILLIS = 10_000;

  private final PrintWriter err;

  /** Java cannot tell whether standard error is a terminal, so the launcher does. */
  private final boolean redraws = Boolean.getBoolean("shardlab.terminal");

  private String job = "";
  private long startNanos;
  private @Nullable ProgressBar bar;

  ProgressBars(PrintWriter err) {
    this.err = err;
  }

  @Override
  public void update(String name, long done, long total) {
    if (!name.equals(job)) {
      close();
      job = name;
      startNanos = System.nanoTime();
    }
    long percent = 100 * done / Math.max(total, 1);
    if (bar == null && done < total && System.nanoTime() - startNanos > PATIENCE.toNanos()) {
      bar = start(percent);
    }
    if (bar != null) {
      bar.stepTo(percent);
    }
    if (done >= total) {
      close();
    }
  }

  @Override
  public void close() {
    if (bar != null) {
      bar.close();
      err.print(redraws ? "\r" + " ".repeat(WIDTH) + "\r" : "");
      err.flush();
    }
    bar = null;
    job = "";
  }

  private ProgressBar start(long percent) {
    return new ProgressBarBuilder()
        .setTaskName(job.replaceFirst(" .*/", " "))
        .setInitialMax(100)
        .startsFrom(percent, Duration.ofNanos(System.nanoTime() - startNanos))
        .setStyle(ProgressBarStyle.ASCII)
        .setUpdateIntervalMillis(redraws ? REDRAW_MILLIS : LOG_MILLIS)
        .setConsumer(new DelegatingProgressBarConsumer(this::draw, WIDTH))
        .build();
  }

  private void draw(String line) {
    err.print(redraws ? "\r" + line : line + System.lineSeparator());
    err.flush();
  }
}
