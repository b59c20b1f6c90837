package dev.shardlab.simulation;

import dev.shardlab.engine.EngineException;
import java.time.Duration;

/**
 * The modelled hardware, beside the number of nodes and cores.
 *
 * @param latency of a link, one way
 * @param bandwidth of each direction of a link, in bytes a second
 * @param searchQueue how many shard searches may wait on a node
 * @param detection how long a broken link goes unnoticed
 */
public record SimulationOptions(
    Duration latency, long bandwidth, int searchQueue, Duration detection, CostModel costs) {
  private static final Duration LONGEST = Duration.ofHours(1);

  public SimulationOptions {
    checkTime("latency", latency);
    checkTime("detection", detection);
    if (bandwidth < 1) {
      throw EngineException.illegalArgument("[bandwidth] must be at least 1, not " + bandwidth);
    }
    if (searchQueue < 0) {
      throw EngineException.illegalArgument("[search_queue] must be 0 or more, not " + searchQueue);
    }
  }

  /** Gigabit links in one data centre, and the engines' queue and three failed checks of 10 s. */
  public static SimulationOptions defaults() {
    return new SimulationOptions(
        Duration.ofNanos(250_000), 125_000_000, 1000, Duration.ofSeconds(30), CostModel.fitted());
  }

  public SimulationOptions withLatency(Duration other) {
    return new SimulationOptions(other, bandwidth, searchQueue, detection, costs);
  }

  public SimulationOptions withBandwidth(long other) {
    return new SimulationOptions(latency, other, searchQueue, detection, costs);
  }

  public SimulationOptions withSearchQueue(int other) {
    return new SimulationOptions(latency, bandwidth, other, detection, costs);
  }

  public SimulationOptions withDetection(Duration other) {
    return new SimulationOptions(latency, bandwidth, searchQueue, other, costs);
  }

  public SimulationOptions withCosts(CostModel other) {
    return new SimulationOptions(latency, bandwidth, searchQueue, detection, other);
  }

  private static void checkTime(String name, Duration time) {
    if (time.isNegative() || time.compareTo(LONGEST) > 0) {
      throw EngineException.illegalArgument("[" + name + "] must be from 0 to 1 hour, not " + time);
    }
  }
}
