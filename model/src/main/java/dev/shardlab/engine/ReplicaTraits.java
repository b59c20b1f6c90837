package dev.shardlab.engine;

import static dev.shardlab.engine.Engine.OS2;

/** How the engines differ in choosing among the copies of a shard. */
public final class ReplicaTraits {
  /** {@code preference} may name the primary or the replicas. */
  public static final Trait PREFERENCE_BY_ROLE = Trait.since(OS2);

  private ReplicaTraits() {}
}
