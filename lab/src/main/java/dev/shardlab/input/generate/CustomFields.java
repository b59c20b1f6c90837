package dev.shardlab.input.generate;

import com.fasterxml.jackson.databind.node.DoubleNode;
import com.fasterxml.jackson.databind.node.LongNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.shardlab.json.Json;
import dev.shardlab.json.Options;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.ToDoubleFunction;

/** Documents with the fields that the user lists, each drawn from a distribution of its own. */
public final class CustomFields implements Generator {
  private enum Distribution {
    UNIFORM,
    ZIPF,
    LOGNORMAL
  }

  private enum Type {
    KEYWORD,
    LONG,
    DOUBLE
  }

  private record Column(String name, Type type, ToDoubleFunction<SplittableRandom> draw) {}

  private final List<Column> columns = new ArrayList<>();

  /** Adds a field from options such as {@code {distribution: zipf, values: 1000, skew: 1.1}}. */
  public CustomFields add(String name, Options options) {
    Distribution distribution = options.choice("distribution", Distribution.UNIFORM);
    Type type =
        options.choice("type", distribution == Distribution.LOGNORMAL ? Type.DOUBLE : Type.KEYWORD);
    columns.add(
        new Column(
            name,
            type,
            switch (distribution) {
              case UNIFORM -> {
                long values = (long) number(options, "values", 1_000, 1, Integer.MAX_VALUE);
                yield random ->
                    type == Type.DOUBLE
                        ? random.nextDouble((double) values)
                        : (double) random.nextLong(values);
              }
              case ZIPF -> {
                long values = (long) number(options, "values", 1_000, 1, WeightedRanks.MOST);
                WeightedRanks ranks = WeightedRanks.zipf(values, number(options, "skew", 1, 0, 10));
                yield random ->
                    (double)
                        (type == Type.KEYWORD
                            ? Draws.shuffled(ranks.next(random), values)
                            : ranks.next(random));
              }
              case LOGNORMAL -> {
                double median = number(options, "median", 100, 0, Integer.MAX_VALUE);
                double sigma = number(options, "sigma", 1, 0, 10);
                yield random -> Draws.logNormal(random, median, sigma);
              }
            }));
    return this;
  }

  private static double number(Options options, String name, double fallback, int least, int most) {
    double value = options.number(name, fallback);
    if (!(value >= least && value <= most)) {
      throw options.invalid(name, "a number from " + least + " to " + most);
    }
    return value;
  }

  @Override
  public Map<String, String> types() {
    Map<String, String> types = new LinkedHashMap<>();
    columns.forEach(
        column -> types.put(column.name(), column.type().name().toLowerCase(Locale.ROOT)));
    return types;
  }

  @Override
  public ObjectNode next(SplittableRandom random, double position) {
    ObjectNode document = Json.object();
    for (Column column : columns) {
      double value = column.draw().applyAsDouble(random);
      document.set(
          column.name(),
          switch (column.type()) {
            case KEYWORD -> TextNode.valueOf(column.name() + "-" + (long) value);
            case LONG -> LongNode.valueOf((long) value);
            case DOUBLE -> DoubleNode.valueOf(value);
          });
    }
    return document;
  }
}
