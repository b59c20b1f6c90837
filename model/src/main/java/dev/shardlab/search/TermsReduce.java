package dev.shardlab.search;

import dev.shardlab.engine.EngineException;
import java.util.Arrays;
import java.util.Locale;

/** How a coordinator finds the top terms. The engines have only the first way. */
public enum TermsReduce {
  /** One round: it adds up each shard's best {@code shard_size}. */
  STOCK,
  /** Two rounds: every count is right, but a term that no shard ranked high is still missed. */
  REFINE,
  /** At most three rounds, and the true answer. */
  EXACT;

  /** The URL parameter of a search that chooses one. */
  public static final String PARAMETER = "terms_reduce";

  public static TermsReduce parse(String name) {
    return Arrays.stream(values())
        .filter(way -> way.toString().equals(name))
        .findFirst()
        .orElseThrow(
            () ->
                EngineException.illegalArgument(
                    "there is no reduce [" + name + "], only " + Arrays.toString(values())));
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
