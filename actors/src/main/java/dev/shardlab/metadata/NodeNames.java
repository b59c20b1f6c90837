package dev.shardlab.metadata;

/** A node's name, which is also its id. */
public final class NodeNames {
  private NodeNames() {}

  public static String of(int node) {
    return "node-" + node;
  }
}
