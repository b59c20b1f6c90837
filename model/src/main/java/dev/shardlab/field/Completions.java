package dev.shardlab.field;

import java.util.List;

/**
 * What a completion field stores.
 *
 * @param column has each input as a JSON object, with its {@link #WEIGHT} and {@link #CONTEXTS}
 */
public record Completions(String column, List<CompletionContext> contexts) {
  public static final String INPUT = "input";
  public static final String WEIGHT = "weight";
  public static final String CONTEXTS = "contexts";
}
