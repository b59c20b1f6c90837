package dev.shardlab.metadata;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The nodes that form the cluster. The first is the master; none means that there is no cluster.
 *
 * @param epoch grows with each change, and so tells a new master from an old one
 * @param guests nodes that take requests and hold no shards
 */
public record Roster(long epoch, List<Seat> seats, List<Seat> guests) {
  public Roster(long epoch, List<Seat> seats) {
    this(epoch, seats, List.of());
  }

  /** A node in one of its lives. Nothing is kept on disk, so each life starts empty. */
  public record Seat(int node, int life) {}

  public static Roster founding(int nodes) {
    return new Roster(0, IntStream.range(0, nodes).mapToObj(node -> new Seat(node, 0)).toList());
  }

  /** Those that hold shards, in order of number. */
  public List<Integer> nodes() {
    return seats.stream().map(Seat::node).sorted().toList();
  }

  public boolean has(int node) {
    return Stream.concat(seats.stream(), guests.stream()).anyMatch(seat -> seat.node() == node);
  }

  public boolean isMaster(int node) {
    return !seats.isEmpty() && seats.get(0).node() == node;
  }
}
