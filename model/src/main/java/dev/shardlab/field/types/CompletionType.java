package dev.shardlab.field.types;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.engine.EngineException;
import dev.shardlab.field.Capability;
import dev.shardlab.field.CompletionContext;
import dev.shardlab.field.Completions;
import dev.shardlab.field.FieldType;
import dev.shardlab.field.FieldValue;
import dev.shardlab.field.Match;
import dev.shardlab.field.Parameter;
import dev.shardlab.field.Parameters;
import dev.shardlab.field.TextSearch;
import dev.shardlab.field.ValueSink;
import dev.shardlab.json.Json;
import dev.shardlab.json.Options;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.index.IndexOptions;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.TermQuery;
import org.apache.lucene.search.suggest.document.CompletionAnalyzer;
import org.apache.lucene.util.BytesRef;

/**
 * {@code completion}. Its own column has the inputs, each of which is searched as a single term.
 */
final class CompletionType extends StringType {
  private static final int MAX_CONTEXTS = 10;

  private final String analyzer;
  private final String searchAnalyzer;
  private final boolean preservesSeparators;
  private final boolean preservesIncrements;
  private final int maxInputLength;
  private final Completions completions;

  CompletionType(Parameters parameters) {
    super(parameters);
    analyzer = parameters.requireAnalyzer(parameters.get("analyzer").string("simple"));
    searchAnalyzer =
        parameters.requireAnalyzer(parameters.get("search_analyzer").updatable().string(analyzer));
    preservesSeparators = parameters.get("preserve_separators").flag(true);
    preservesIncrements = parameters.get("preserve_position_increments").flag(true);
    maxInputLength = parameters.get("max_input_length").updatable().count(50);
    Stream.of("analyzer", "preserve_separators", "preserve_position_increments", "max_input_length")
        .map(parameters::get)
        .forEach(Parameter::alwaysShow);
    JsonNode given = parameters.peek(Completions.CONTEXTS);
    List<CompletionContext> contexts =
        (given.isArray() ? given.valueStream() : Stream.of(given))
            .filter(entry -> !entry.isMissingNode())
            .map(CompletionContext::parse)
            .toList();
    parameters
        .get(Completions.CONTEXTS)
        .read(
            Json.array(),
            "a list",
            list -> Json.array().addAll(contexts.stream().map(CompletionContext::toJson).toList()));
    if (maxInputLength == 0 || contexts.size() > MAX_CONTEXTS) {
      throw Parameter.error(
          "Completion field [%s] needs a [max_input_length] above 0, and at most [%d] contexts"
              .formatted(path(), MAX_CONTEXTS));
    }
    completions = new Completions(path() + ".\0", contexts);
    allow(Capability.FULL_TEXT);
    deny(Capability.PATTERN_QUERIES);
  }

  @Override
  public Completions completions() {
    return completions;
  }

  @Override
  public boolean hasDocValues() {
    return false;
  }

  @Override
  public void parse(FieldValue value, ValueSink into) {
    JsonNode given = value.tree();
    if (!given.isObject() && !given.isTextual()) {
      throw EngineException.parsing("expected text or object, but got " + given.getNodeType());
    }
    JsonNode entry = given.isObject() ? given : Json.object().set(Completions.INPUT, given);
    Options.read(path(), "illegal_argument_exception", entry, options -> store(options, into));
  }

  @Override
  public List<JsonNode> multiFieldValues(JsonNode object, FieldType multiField) {
    Completions others = multiField.completions();
    if (others == null) {
      JsonNode input = object.path(Completions.INPUT);
      return input.isTextual() ? List.of(input) : input.valueStream().toList();
    }
    ObjectNode copy = object.deepCopy();
    copy.withObjectProperty(Completions.CONTEXTS)
        .retain(others.contexts().stream().map(CompletionContext::name).toList());
    return List.of(copy);
  }

  @Override
  public Match termQuery(String value, Match.Context context) {
    return new Match.InLucene(new TermQuery(new Term(path(), value)), true);
  }

  @Override
  public TextSearch textSearch() {
    Analyzer searching = joining(searchAnalyzer);
    return new TextSearch(
        joining(analyzer),
        searching,
        searching,
        IndexOptions.DOCS_AND_FREQS_AND_POSITIONS,
        0,
        false,
        TextSearch.Scoring.BM25);
  }

  @Override
  protected JsonNode fetch(FieldValue value) {
    return value.tree();
  }

  private Analyzer joining(String name) {
    return new CompletionAnalyzer(
        parameters.analysis().analyzer(name), preservesSeparators, preservesIncrements);
  }

  private ObjectNode store(Options options, ValueSink into) {
    String weight = options.string(Completions.WEIGHT, "1");
    if (!weight.matches("\\d{1,10}") || Long.parseLong(weight) > Integer.MAX_VALUE) {
      throw options.invalid(Completions.WEIGHT, "an integer in the interval [0..2147483647]");
    }
    ObjectNode stored = Json.object().put(Completions.WEIGHT, Integer.parseInt(weight));
    stored.set(Completions.CONTEXTS, contexts(options));
    for (JsonNode input : options.list(Completions.INPUT)) {
      String text = input.asText();
      if (!input.isTextual()
          || text.chars().anyMatch(letter -> letter == 0 || (letter >= 0x1D && letter <= 0x1F))) {
        throw options.invalid(
            Completions.INPUT, "strings without the characters 0x00, 0x1D, 0x1E and 0x1F");
      }
      if (text.length() > maxInputLength) {
        text =
            text.substring(
                0,
                maxInputLength
                    + (Character.isHighSurrogate(text.charAt(maxInputLength - 1)) ? 1 : 0));
      }
      if (!text.isBlank()) {
        into.add(new BytesRef(text));
        into.add(
            completions.column(), new BytesRef(stored.put(Completions.INPUT, text).toString()));
      }
    }
    return stored;
  }

  private ObjectNode contexts(Options options) {
    List<CompletionContext> mapped = completions.contexts();
    JsonNode given = Objects.requireNonNullElse(options.node(Completions.CONTEXTS), Json.object());
    if (!given.isObject()) {
      throw options.invalid(Completions.CONTEXTS, "an object");
    }
    ObjectNode found = Json.object();
    given.forEachEntry(
        (name, values) ->
            mapped
                .get(CompletionContext.find(mapped, name))
                .values(values)
                .forEach(value -> found.withArrayProperty(name).add(value)));
    if (found.isEmpty()
        && !mapped.isEmpty()
        && mapped.stream().allMatch(context -> context.path() == null)) {
      throw new ValueSink.Rejected(
          "Contexts are mandatory in context enabled completion field [" + path() + "]");
    }
    return found;
  }
}
