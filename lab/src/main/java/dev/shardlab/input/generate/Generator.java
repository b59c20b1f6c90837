package dev.shardlab.input.generate;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.engine.EngineException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;

/** A kind of made-up document. */
public interface Generator {
  /** Each field's type, by dotted path. */
  Map<String, String> types();

  /** The next document. {@code position} runs from 0 towards 1 over the whole data set. */
  ObjectNode next(SplittableRandom random, double position);

  /** One of the ready-made generators, sized for so many documents. */
  static Generator named(String name, long documents) {
    return switch (name) {
      case "flights" -> new Flights();
      case "orders" -> new Orders(documents);
      case "weblogs" -> new WebLogs(documents);
      default ->
          throw EngineException.illegalArgument(
              "unknown generator ["
                  + name
                  + "]: use flights, orders or weblogs, or list your own fields");
    };
  }

  /** Types from lines of "type field field ...". */
  static Map<String, String> types(String table) {
    Map<String, String> types = new LinkedHashMap<>();
    table
        .lines()
        .map(line -> List.of(line.split(" +", -1)))
        .forEach(words -> words.stream().skip(1).forEach(field -> types.put(field, words.get(0))));
    return types;
  }
}
