package dev.shardlab.search;

import dev.shardlab.wire.Wire;
import java.util.List;

/**
 * What the query rounds of a search would put on a network, if no shard were on the coordinator's
 * node.
 *
 * @param bytes of the requests and the results, as Kryo writes them
 */
public record Traffic(int rounds, long bytes) {
  public static final Traffic NONE = new Traffic(0, 0);

  /** Kryo is slow to start, so it is loaded at first use. */
  private static final class LazyWire {
    static final Wire WIRE = new Wire(List.of(SearchRequest.class, ShardResult.class));
  }

  /** Adds one request to each of some shards, and their results. */
  public Traffic plusRound(SearchRequest request, List<ShardResult> results) {
    long sent = (long) LazyWire.WIRE.write(request).length * results.size();
    long received = results.stream().mapToLong(result -> LazyWire.WIRE.write(result).length).sum();
    return new Traffic(rounds + 1, bytes + sent + received);
  }
}
