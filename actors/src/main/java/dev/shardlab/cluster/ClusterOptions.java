package dev.shardlab.cluster;

import dev.shardlab.cache.CacheSizes;
import dev.shardlab.engine.Engine;
import dev.shardlab.engine.EngineException;
import dev.shardlab.memory.MemoryBreaker;
import dev.shardlab.network.Outbox;
import dev.shardlab.network.Transport;
import dev.shardlab.shard.Cancellations;
import dev.shardlab.shard.NodeContext;
import dev.shardlab.shard.Processor;
import dev.shardlab.simulation.SimulationOptions;
import java.time.Clock;
import java.time.Duration;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * How a cluster is started.
 *
 * @param cores the cores of each imitated node, which decide OpenSearch 3's slices
 * @param clock gives {@code now}, {@code took} and deadlines
 * @param patience how long one node waits for another, and so the longest that a shard may search
 * @param simulation null for real threads and real time
 */
public record ClusterOptions(
    Engine engine,
    int nodes,
    long seed,
    int cores,
    Clock clock,
    Duration patience,
    Transport transport,
    @Nullable SimulationOptions simulation,
    CacheSizes caches) {
  private static final int MAX_NODES = 256;
  private static final int MAX_CORES = 256;

  public ClusterOptions {
    checkRange("nodes", nodes, MAX_NODES);
    checkRange("cores", cores, MAX_CORES);
  }

  public static ClusterOptions defaults() {
    return new ClusterOptions(
        Engine.ES7,
        1,
        0,
        2,
        Clock.systemUTC(),
        Duration.ofMinutes(5),
        Transport.DIRECT,
        null,
        CacheSizes.DEFAULT);
  }

  public ClusterOptions withEngine(Engine other) {
    return edited(draft -> draft.engine = other);
  }

  public ClusterOptions withNodes(int other) {
    return edited(draft -> draft.nodes = other);
  }

  public ClusterOptions withSeed(long other) {
    return edited(draft -> draft.seed = other);
  }

  public ClusterOptions withCores(int other) {
    return edited(draft -> draft.cores = other);
  }

  public ClusterOptions withClock(Clock other) {
    return edited(draft -> draft.clock = other);
  }

  public ClusterOptions withPatience(Duration other) {
    return edited(draft -> draft.patience = other);
  }

  public ClusterOptions withTransport(Transport other) {
    return edited(draft -> draft.transport = other);
  }

  public ClusterOptions withCaches(CacheSizes other) {
    return edited(draft -> draft.caches = other);
  }

  /**
   * One thread and virtual time, which starts at the clock's instant. Links replace the transport.
   */
  public ClusterOptions simulated(SimulationOptions other) {
    return edited(draft -> draft.simulation = other);
  }

  NodeContext nodeContext(int node, Processor processor) {
    MemoryBreaker breaker = simulation == null ? MemoryBreaker.HEAP : MemoryBreaker.NONE;
    return new NodeContext(
        engine, cores, clock, new Outbox(node, transport), processor, breaker, new Cancellations());
  }

  private ClusterOptions edited(Consumer<Draft> edit) {
    Draft draft = new Draft();
    edit.accept(draft);
    return draft.options();
  }

  /** A mutable copy, for the {@code with} methods. */
  private final class Draft {
    Engine engine = engine();
    int nodes = nodes();
    long seed = seed();
    int cores = cores();
    Clock clock = clock();
    Duration patience = patience();
    Transport transport = transport();
    @Nullable SimulationOptions simulation = simulation();
    CacheSizes caches = caches();

    ClusterOptions options() {
      return new ClusterOptions(
          engine, nodes, seed, cores, clock, patience, transport, simulation, caches);
    }
  }

  private static void checkRange(String name, int value, int max) {
    if (value < 1 || value > max) {
      throw EngineException.illegalArgument(
          "[" + name + "] must be from 1 to " + max + ", not " + value);
    }
  }
}
