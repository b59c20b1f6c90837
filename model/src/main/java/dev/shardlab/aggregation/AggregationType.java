package dev.shardlab.aggregation;

import dev.shardlab.json.Options;
import java.util.function.BiFunction;
import java.util.function.Function;

/** A line of the registry: a name in requests, the record that it becomes, and how. */
public record AggregationType(
    String name,
    Class<? extends AggregationStep> step,
    Function<Definition, ? extends AggregationStep> parser) {
  /** For a body that is an object of options, as nearly all are. */
  public static <S extends AggregationStep> AggregationType of(
      String name, Class<S> step, BiFunction<Options, Definition, S> parser) {
    return reading(Options.X_CONTENT, name, step, parser);
  }

  /** For the older ones, whose bad options the engines call a {@code parsing_exception}. */
  public static <S extends AggregationStep> AggregationType older(
      String name, Class<S> step, BiFunction<Options, Definition, S> parser) {
    return reading(Options.PARSING, name, step, parser);
  }

  private static <S extends AggregationStep> AggregationType reading(
      String errorType, String name, Class<S> step, BiFunction<Options, Definition, S> parser) {
    return new AggregationType(
        name,
        step,
        definition ->
            Options.read(
                name, errorType, definition.body(), options -> parser.apply(options, definition)));
  }
}
