package dev.shardlab.cli;

import static java.util.Objects.requireNonNullElse;

import dev.shardlab.input.InputException;
import dev.shardlab.input.remote.RemoteOptions;
import dev.shardlab.text.Words;
import dev.shardlab.time.Durations;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** How far Shardlab may go with a real cluster. */
final class ClusterAccessOptions {
  @Option(
      names = "--max-searches",
      paramLabel = "N",
      description = "For a URL: the most searches for one request. Default: 100.")
  @Nullable Integer maxSearches;

  @Option(
      names = "--timeout",
      paramLabel = "TIME",
      description = "For a URL: the time-out of each search, such as 30s. Default: 60s.")
  @Nullable String timeout;

  @Option(names = "--verbose", description = "For a URL: print each request to standard error.")
  boolean verbose;

  @Option(
      names = "--copy",
      description = "For a URL: copy the matching documents, and work on the copy.")
  boolean copy;

  void requireNone() {
    if (maxSearches != null || timeout != null || verbose || copy) {
      throw new InputException(
          "--max-searches, --timeout, --verbose and --copy are for a URL, and the data is a file");
    }
  }

  RemoteOptions options(Terminal terminal) {
    return new RemoteOptions(
        terminal.environment(),
        requireNonNullElse(maxSearches, RemoteOptions.DEFAULT_MAX_SEARCHES),
        RemoteOptions.DEFAULT_SHARD_BUCKETS,
        timeout == null ? RemoteOptions.DEFAULT_TIMEOUT : Durations.parse(timeout, "--timeout"),
        verbose ? line -> terminal.err().println(Words.printable(line)) : line -> {});
  }
}
