package dev.shardlab.input.remote;

import dev.shardlab.input.InputException;
import java.time.Duration;
import java.util.Map;
import java.util.function.Consumer;

/**
 * How far Shardlab may go with a real cluster.
 *
 * @param maxSearches for one question
 * @param shardBuckets what the shards may send the coordinator in one search, which has to hold
 *     them all
 * @param timeout of each search
 * @param log hears each request, and how it went
 */
public record RemoteOptions(
    Map<String, String> environment,
    int maxSearches,
    int shardBuckets,
    Duration timeout,
    Consumer<String> log) {
  public static final int DEFAULT_MAX_SEARCHES = 100;
  public static final int DEFAULT_SHARD_BUCKETS = 500_000;
  public static final Duration DEFAULT_TIMEOUT = Duration.ofSeconds(60);

  public RemoteOptions {
    if (maxSearches < 1) {
      throw new InputException("--max-searches must be 1 or more, not " + maxSearches);
    }
    if (timeout.toMillis() < 1 || timeout.toHours() > 24) {
      throw new InputException("--timeout must be from 1ms to 1d");
    }
  }
}
