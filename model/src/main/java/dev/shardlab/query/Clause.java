package dev.shardlab.query;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.engine.EngineException;
import dev.shardlab.json.Json;
import dev.shardlab.json.Options;
import dev.shardlab.script.Script;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;

/**
 * The JSON of one query, {@code {name: body}}, and the shapes that its body can take.
 *
 * @param parser parses the queries inside this one
 */
public record Clause(
    String name, JsonNode body, ParseContext context, Function<JsonNode, Query> parser) {
  /** A body of options. */
  public Query options(Function<Options, Query> reader) {
    return options(Options.PARSING, reader);
  }

  public Query options(String errorType, Function<Options, Query> reader) {
    return Options.read(
        name, errorType, body, options -> BoostedOrNamed.of(reader.apply(options), options));
  }

  /** A body of {@code {field: options}}, where a bare value stands for the option {@code main}. */
  public Query fieldOptions(String main, BiFunction<String, Options, Query> reader) {
    List<String> fields = body.propertyStream().map(Map.Entry::getKey).toList();
    if (fields.size() > 1) {
      throw error("doesn't support multiple fields, found " + fields);
    }
    if (fields.isEmpty() || fields.get(0).isEmpty() || body.get(fields.get(0)).isNull()) {
      throw EngineException.illegalArgument("[" + name + "] query requires a field and a value");
    }
    JsonNode value = body.get(fields.get(0));
    if (value.isArray()) {
      throw error("does not support array of values");
    }
    JsonNode options = value.isObject() ? value : Json.object().set(main, value);
    return new Clause(name, options, context, parser)
        .options(read -> reader.apply(fields.get(0), read));
  }

  /** The one key of a body of options that is left to be the field. */
  public String remainingField(Options options) {
    return remainingField(options, Options.ILLEGAL_ARGUMENT);
  }

  /** The same, for a query whose parser has another name for the lack of a field. */
  public String remainingField(Options options, String errorType) {
    List<String> fields = options.unread();
    fields.removeAll(List.of("boost", "_name"));
    if (fields.isEmpty()) {
      throw EngineException.badRequest(errorType, "[" + name + "] query requires a field");
    }
    if (fields.size() != 1) {
      throw error("takes one field besides its options, found " + fields);
    }
    return fields.get(0);
  }

  /** A required query inside this one. */
  public Query query(Options options, String option) {
    JsonNode query = options.node(option);
    if (query == null) {
      throw error("requires a [" + option + "] element");
    }
    return options.parsing(() -> parser.apply(query));
  }

  /** One query, an array of them, or none. */
  public List<Query> queries(Options options, String option) {
    return options.parsing(() -> options.list(option).stream().map(parser).toList());
  }

  public Script script(Options options, String option) {
    if (!options.has(option) && options.unread().isEmpty()) {
      throw options.error("requires a [" + option + "]");
    }
    return Script.parse(options, option, context.scripts());
  }

  public EngineException error(String reason) {
    return EngineException.parsing("[" + name + "] query " + reason);
  }
}
