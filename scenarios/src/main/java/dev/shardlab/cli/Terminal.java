package dev.shardlab.cli;

import dev.shardlab.input.DataFile;
import dev.shardlab.input.TextFile;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.InputStream;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Map;

/** The streams and the environment of one invocation. */
record Terminal(InputStream in, PrintWriter out, PrintWriter err, Map<String, String> environment) {
  private static final String STANDARD_INPUT = "standard input";

  static Terminal system() {
    return new Terminal(
        System.in,
        new PrintWriter(
            new StandardOutput(new FileOutputStream(FileDescriptor.out)),
            false,
            StandardCharsets.UTF_8),
        new PrintWriter(System.err, true, StandardCharsets.UTF_8),
        System.getenv());
  }

  static boolean isStandardInput(Path path) {
    return path.toString().equals("-");
  }

  /** Java cannot tell whether standard error is a terminal, so the launcher does. */
  ProgressLine progress() {
    return new ProgressLine(err, Boolean.getBoolean("shardlab.terminal"), System::nanoTime);
  }

  TextFile text(Path path) {
    return isStandardInput(path) ? TextFile.read(STANDARD_INPUT, in) : TextFile.read(path);
  }

  DataFile data(Path path) {
    return isStandardInput(path) ? DataFile.of(STANDARD_INPUT, in) : DataFile.of(path);
  }
}
