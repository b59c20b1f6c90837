package dev.shardlab.embed;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A running test or test class, with its cluster, which is made at first use. Calls to the cluster
 * go to the test that is running inside the scope, so that no test changes a fixture.
 */
final class TestScope {
  private final @Nullable TestScope parent;
  private final Shardlab.Builder builder;
  private final List<TestScope> running = new ArrayList<>();
  private @Nullable Shardlab cluster;
  private boolean ended;

  /** Starts a scope. {@code builder} makes its cluster if no scope around it has one to fork. */
  TestScope(@Nullable TestScope parent, Shardlab.Builder builder) {
    this.parent = parent;
    this.builder = builder;
    if (parent != null) {
      synchronized (parent.running) {
        parent.running.add(this);
      }
    }
  }

  /** The outermost scope of a cluster that its maker closes. */
  TestScope(Shardlab fixture) {
    this(null, Shardlab.builder());
    cluster = fixture;
  }

  synchronized Shardlab cluster() {
    if (cluster == null) {
      if (ended) {
        throw new IllegalStateException("the test has ended");
      }
      Shardlab fixture = parent == null ? null : parent.nearestCluster();
      cluster = fixture == null ? builder.start() : fixture.forkItself();
      cluster.belongTo(this);
    }
    return cluster;
  }

  /** The cluster of the innermost scope that is running in this one. */
  Shardlab current() {
    List<TestScope> inside;
    synchronized (running) {
      inside = List.copyOf(running);
    }
    if (inside.size() > 1) {
      throw new IllegalStateException(
          "The fixture was called while several tests run in parallel, so Shardlab cannot tell whose fork is meant."
              + " Take a Shardlab parameter in the test or a @BeforeEach method, and build the client from that.");
    }
    return inside.isEmpty() ? cluster() : inside.get(0).current();
  }

  void end() {
    if (parent != null) {
      synchronized (parent.running) {
        parent.running.remove(this);
      }
    }
    synchronized (this) {
      ended = true;
      if (cluster != null) {
        cluster.close();
      }
    }
  }

  private synchronized @Nullable Shardlab nearestCluster() {
    return cluster != null || parent == null ? cluster : parent.nearestCluster();
  }
}
