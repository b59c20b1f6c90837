package dev.shardlab.embed;

import static dev.shardlab.embed.Refusals.translate;

import dev.shardlab.cluster.Simulation;

/**
 * What can go wrong in a simulated cluster. Nodes are numbered from 0. The cluster notices a fault
 * only as time passes, in requests or in {@link Shardlab#advance}.
 */
public final class Faults {
  private final Simulation simulation;

  Faults(Simulation simulation) {
    this.simulation = simulation;
  }

  /** Makes a node's work take this many times as long. A factor of 1 ends the fault. */
  public void slow(int node, double factor) {
    translate(() -> simulation.slow(node, factor));
  }

  /** Stops a node, which loses its data. */
  public void stop(int node) {
    translate(() -> simulation.stop(node));
  }

  /** Brings a stopped node back, empty. */
  public void restart(int node) {
    translate(() -> simulation.restart(node));
  }

  /** Breaks the link between two nodes, both ways. */
  public void cut(int first, int second) {
    translate(() -> simulation.cut(first, second));
  }

  /** Mends every link. */
  public void heal() {
    simulation.heal();
  }
}
