package dev.shardlab.aggregation;

import dev.shardlab.json.Options;
import java.util.function.BiFunction;
import java.util.function.Function;

/** A line of the registry: a name in requests, the record that it becomes, and how. */
public record AggregationType(
    String name, Class<? extends Step> step, Function<Definition, ? extends Step> parser) {
  /** For a body that is an object of options, as nearly all are. */
  public static <S extends Step> AggregationType of(
      String name, Class<S> step, BiFunction<Options, Definition, S> parser) {
    return new AggregationType(
        name,
        step,
        definition ->
            Options.read(
                name,
                Options.X_CONTENT,
                definition.body(),
                options -> parser.apply(options, definition)));
  }
}
