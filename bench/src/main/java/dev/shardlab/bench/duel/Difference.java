package dev.shardlab.bench.duel;

import com.fasterxml.jackson.databind.JsonNode;

/**
 * One place where two replies differ.
 *
 * @param path the keys and positions that lead there, each after a dot
 */
record Difference(String path, JsonNode expected, JsonNode actual) {
  private static final int SHOWN_CHARACTERS = 160;

  /** Whether one of the two places holds the other. */
  boolean overlaps(Difference other) {
    return (path + ".").startsWith(other.path + ".") || (other.path + ".").startsWith(path + ".");
  }

  @Override
  public String toString() {
    return path + ": " + show(actual) + ", expected " + show(expected);
  }

  private static String show(JsonNode value) {
    String text = value.isMissingNode() ? "nothing" : value.toString();
    return text.length() > SHOWN_CHARACTERS ? text.substring(0, SHOWN_CHARACTERS) + "..." : text;
  }
}
