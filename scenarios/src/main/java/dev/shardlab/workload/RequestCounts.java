package dev.shardlab.workload;

import com.carrotsearch.hppc.LongArrayList;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.json.Json;
import java.time.Duration;
import java.util.Arrays;

/**
 * Counts requests by their outcome. Each is whole, partial or failed.
 *
 * @param partial answered, but with failed or timed-out shards, searches or writes
 * @param timedOut those that say {@code timed_out}
 * @param rejected those with a 429, for the whole request or for a part
 * @param latency of the whole and the partial ones
 */
public record RequestCounts(
    long whole, long partial, long failed, long timedOut, long rejected, Latency latency) {
  /** Percentiles of modelled time, in milliseconds. NaN if nothing was answered. */
  public record Latency(double p50, double p95, double p99, double max) {}

  public long requests() {
    return whole + partial + failed;
  }

  ObjectNode toJson() {
    ObjectNode json =
        Json.object().put("requests", requests()).put("whole", whole).put("partial", partial);
    json.put("failed", failed).put("timed_out", timedOut).put("rejected", rejected);
    if (whole + partial > 0) {
      json.putObject("modelled_ms")
          .put("p50", latency.p50())
          .put("p95", latency.p95())
          .put("p99", latency.p99())
          .put("max", latency.max());
    }
    return json;
  }

  static final class Counter {
    private final LongArrayList nanos = new LongArrayList();
    private long partial;
    private long failed;
    private long timedOut;
    private long rejected;

    void add(RequestOutcome response, Duration latency) {
      if (response.answered()) {
        nanos.add(latency.toNanos());
        partial += response.isWhole() ? 0 : 1;
      } else {
        failed++;
      }
      timedOut +=
          response.partials().stream().anyMatch(part -> part.answer().progress().timedOut())
              ? 1
              : 0;
      rejected +=
          response.failures().stream().anyMatch(RequestOutcome.Problem::isRejection) ? 1 : 0;
    }

    RequestCounts counts() {
      double[] millis =
          Arrays.stream(nanos.toArray()).sorted().mapToDouble(RequestCounts::millis).toArray();
      Latency latency =
          new Latency(
              percentile(millis, 50),
              percentile(millis, 95),
              percentile(millis, 99),
              percentile(millis, 100));
      return new RequestCounts(
          millis.length - partial, partial, failed, timedOut, rejected, latency);
    }
  }

  /** To the microsecond: the model is not finer than that. */
  static double millis(long nanos) {
    return Math.round(nanos / 1e3) / 1e3;
  }

  /** The smallest value that so many per cent of a sorted sample do not exceed. */
  static double percentile(double[] sorted, int percent) {
    return sorted.length == 0
        ? Double.NaN
        : sorted[(int) ((sorted.length * (long) percent + 99) / 100) - 1];
  }
}
