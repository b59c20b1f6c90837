package dev.shardlab.aggregation;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.engine.Engine;
import dev.shardlab.query.ParseContext;
import java.util.List;

/**
 * One aggregation of a request, as its parser is given it.
 *
 * @param body the object under {@code type}
 * @param parentTypes the types of the aggregations around it, outermost first
 */
public record Definition(
    String name,
    String type,
    JsonNode body,
    Aggregations children,
    List<String> parentTypes,
    ParseContext context) {
  public Engine engine() {
    return context.engine();
  }
}
