package dev.shardlab.json;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TreeTraversingParser;
import java.io.IOException;

/** Streams a tree, and can hand a value over as the node that it already is. */
public final class TreeParser extends TreeTraversingParser {
  public TreeParser(JsonNode tree) {
    super(tree);
  }

  /** The value that the parser is at. The parser moves to its end. */
  public JsonNode takeNode() throws IOException {
    JsonNode node = currentNode();
    skipChildren();
    return node;
  }
}
