package dev.shardlab.input;

/** Hears how far a long job has come. */
public interface Progress {
  Progress SILENT = (job, done, total) -> {};

  /** The job is over when {@code done} reaches {@code total}. */
  void update(String job, long done, long total);
}
