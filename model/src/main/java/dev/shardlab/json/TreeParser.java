package dev.shardlab.json;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TreeTraversingParser;

/** Streams a tree, and can hand a scalar over as the node that it already is. */
public final class TreeParser extends TreeTraversingParser {
  public TreeParser(JsonNode tree) {
    super(tree);
  }

  /** The scalar that the parser is at. */
  public JsonNode scalarNode() {
    return currentNode();
  }
}
