package dev.shardlab.analysis;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.shardlab.analysis.CustomAnalyzer.Step;
import dev.shardlab.engine.EngineException;
import dev.shardlab.json.Json;
import dev.shardlab.json.Options;
import dev.shardlab.settings.Settings;
import java.io.Reader;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.LowerCaseFilter;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.analysis.Tokenizer;
import org.apache.lucene.analysis.core.KeywordTokenizer;
import org.apache.lucene.util.automaton.TooComplexToDeterminizeException;

/** Builds analyzers from their definitions, whose parts may be built in or defined by the index. */
record AnalyzerFactory(JsonNode definitions, Settings settings) {
  private static final int MAX_PARTS = 100;
  private static final JsonNode KEYWORD_TOKENIZER = TextNode.valueOf("keyword");

  void checkParts() {
    names("char_filter").forEach(name -> chain(List.of(name), KEYWORD_TOKENIZER, List.of()));
    names("tokenizer").forEach(name -> chain(List.of(), name, List.of()));
    names("filter").forEach(name -> chain(List.of(), KEYWORD_TOKENIZER, List.of(name)));
  }

  Analyzer analyzer(String name, JsonNode definition) {
    return read(
        name,
        definition,
        options -> {
          String type = options.string("type", "custom");
          if (!type.equals("custom")) {
            return Analyzers.create(type, options);
          }
          if (options.integer("position_increment_gap", 0) < 0) {
            throw options.invalid("position_increment_gap", "0 or more");
          }
          return chain(
              parts(options, "char_filter"),
              options.required("tokenizer"),
              parts(options, "filter"));
        });
  }

  static Analysis.Parts partsOf(String name, JsonNode definition) {
    return read(
        name,
        definition,
        options ->
            new Analysis.Parts(
                parts(options, "char_filter"),
                options.required("tokenizer"),
                parts(options, "filter")));
  }

  Analyzer normalizer(String name, JsonNode definition) {
    CustomAnalyzer chain =
        read(
            name,
            definition,
            options ->
                chain(parts(options, "char_filter"), KEYWORD_TOKENIZER, parts(options, "filter")));
    if (definition.has("tokenizer") || !chain.onlyNormalizes()) {
      throw EngineException.illegalArgument(
          "Custom normalizer [%s] may not have a tokenizer, nor filters that work on whole words"
              .formatted(name));
    }
    return chain;
  }

  CustomAnalyzer chain(List<JsonNode> charFilters, JsonNode tokenizer, List<JsonNode> filters) {
    if (charFilters.size() + filters.size() > MAX_PARTS) {
      throw EngineException.illegalArgument(
          "an analyzer may have at most " + MAX_PARTS + " filters");
    }
    List<Step<Reader>> readers =
        charFilters.stream()
            .map(filter -> part("char_filter", filter, CharFilters::create))
            .toList();
    Supplier<Tokenizer> source =
        part(
            "tokenizer",
            tokenizer,
            (type, options) -> checked(Tokenizers.create(type, options, settings)));
    List<Step<TokenStream>> steps = new ArrayList<>();
    if (definition("tokenizer", tokenizer).path("type").asText().equals("lowercase")) {
      steps.add(new Step<>(LowerCaseFilter::new, false));
    }
    for (JsonNode filter : filters) {
      Supplier<Analyzer> before = () -> new CustomAnalyzer(readers, source, steps);
      steps.add(
          part(
              "filter",
              filter,
              (type, options) -> checked(TokenFilters.create(type, options, settings, before))));
    }
    return new CustomAnalyzer(readers, source, steps);
  }

  /** Lucene checks a part's arguments only when it is made. */
  private static Supplier<Tokenizer> checked(Supplier<Tokenizer> tokenizer) {
    Objects.requireNonNull(tokenizer.get());
    return tokenizer;
  }

  private static Step<TokenStream> checked(Step<TokenStream> filter) {
    Objects.requireNonNull(filter.wrap().apply(new KeywordTokenizer()));
    return filter;
  }

  private <T> T part(String kind, JsonNode reference, BiFunction<String, Options, T> factory) {
    JsonNode definition = definition(kind, reference);
    String name = reference.isObject() ? kind : reference.asText();
    return read(
        name, definition, options -> factory.apply(options.requiredString("type"), options));
  }

  private JsonNode definition(String kind, JsonNode reference) {
    JsonNode own =
        reference.isObject() ? reference : definitions.path(kind).path(reference.asText());
    return own.isMissingNode() ? Json.object().put("type", reference.asText()) : own;
  }

  /** The engines ignore the options that a part does not have, so the same is done here. */
  private static <T> T read(String name, JsonNode definition, Function<Options, T> reader) {
    try {
      return Options.read(
          name,
          "illegal_argument_exception",
          definition,
          options -> {
            T part = reader.apply(options);
            for (String unread : options.unread()) {
              if (options.has(unread) && (unread.endsWith("_path") || unread.endsWith("_set"))) {
                throw EngineException.unsupported("[" + unread + "] in [" + name + "]");
              }
            }
            return part;
          });
    } catch (IllegalArgumentException | TooComplexToDeterminizeException e) {
      throw EngineException.illegalArgument("[" + name + "] " + e.getMessage());
    }
  }

  /** A list may also be written as one string with commas. */
  private static List<JsonNode> parts(Options options, String kind) {
    return AnalysisOptions.list(options, kind).stream().<JsonNode>map(TextNode::valueOf).toList();
  }

  private List<JsonNode> names(String kind) {
    return definitions
        .path(kind)
        .propertyStream()
        .<JsonNode>map(part -> TextNode.valueOf(part.getKey()))
        .toList();
  }
}
