package dev.shardlab.cli;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;

/**
 * Makes a failed write end the command. A {@code PrintWriter} would swallow it, and the command
 * would work on and report success with its results lost.
 */
final class StandardOutput extends OutputStream {
  private final OutputStream target;
  private boolean failed;

  /** The target must have no buffer of its own. */
  StandardOutput(OutputStream target) {
    this.target = target;
  }

  @Override
  public void write(int value) {
    write(new byte[] {(byte) value}, 0, 1);
  }

  /** Throws only once, so that clean-up cannot replace the error. */
  @Override
  public void write(byte[] bytes, int offset, int length) {
    if (failed) {
      return;
    }
    try {
      target.write(bytes, offset, length);
    } catch (IOException e) {
      failed = true;
      throw new UncheckedIOException("cannot write to standard output: " + e.getMessage(), e);
    }
  }
}
