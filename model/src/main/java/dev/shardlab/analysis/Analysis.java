package dev.shardlab.analysis;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.engine.EngineException;
import dev.shardlab.json.Json;
import dev.shardlab.settings.Settings;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.core.KeywordAnalyzer;
import org.jspecify.annotations.Nullable;

/**
 * One index's analyzers and normalizers. Those in its settings are built at once, to check them,
 * and the built-in ones at first use. Safe to share.
 */
public final class Analysis {
  public static final String DEFAULT = "default";
  public static final int DEFAULT_POSITION_GAP = 100;

  private final JsonNode definitions;
  private final Settings settings;
  private final Map<String, Analyzer> analyzers = new ConcurrentHashMap<>();
  private final Map<String, Analyzer> normalizers = new ConcurrentHashMap<>();

  private Analysis(Settings settings) {
    this.settings = settings;
    this.definitions = settings.group("index.analysis.");
  }

  /** Refuses a bad definition, used or not. */
  public static Analysis of(Settings settings) {
    Analysis analysis = new Analysis(settings);
    if (!analysis.definitions.isEmpty()) {
      analysis.factory().checkParts();
      analysis.definitions.path("analyzer").fieldNames().forEachRemaining(analysis::analyzer);
      analysis.definitions.path("normalizer").fieldNames().forEachRemaining(analysis::normalizer);
    }
    return analysis;
  }

  public boolean hasAnalyzer(String name) {
    return name.equals(DEFAULT)
        || name.equals("standard")
        || definitions.path("analyzer").has(name)
        || Analyzers.isBuiltIn(name);
  }

  /** Refuses an unknown name. The index's default goes by {@link #DEFAULT}. */
  public Analyzer analyzer(String name) {
    if (!hasAnalyzer(name)) {
      throw EngineException.illegalArgument("failed to find analyzer [" + name + "]");
    }
    return analyzers.computeIfAbsent(name, this::buildAnalyzer);
  }

  /** How many positions an analyzer leaves between the values of an array. */
  public int positionGap(String name) {
    return definitions
        .path("analyzer")
        .path(name)
        .path("position_increment_gap")
        .asInt(DEFAULT_POSITION_GAP);
  }

  public boolean hasNormalizer(String name) {
    return name.equals(DEFAULT)
        || name.equals("lowercase")
        || definitions.path("normalizer").has(name);
  }

  /** Makes one term of the whole text. The one called {@link #DEFAULT} changes nothing. */
  public Analyzer normalizer(String name) {
    if (!hasNormalizer(name)) {
      throw EngineException.illegalArgument("failed to find normalizer [" + name + "]");
    }
    return normalizers.computeIfAbsent(name, this::buildNormalizer);
  }

  /** What an analyzer is made of. Each part is a name, or an object that defines it. */
  public record Parts(List<JsonNode> charFilters, JsonNode tokenizer, List<JsonNode> filters) {}

  /** Null unless the index puts this analyzer together itself. */
  public @Nullable Parts partsOf(String name) {
    JsonNode definition = definitions.path("analyzer").path(name);
    return definition.path("type").asText("custom").equals("custom") && definition.has("tokenizer")
        ? AnalyzerFactory.partsOf(name, definition)
        : null;
  }

  /** A one-off analyzer. Each part is a name, or an object that defines it. */
  public Analyzer assemble(List<JsonNode> charFilters, JsonNode tokenizer, List<JsonNode> filters) {
    return factory().chain(charFilters, tokenizer, filters);
  }

  private Analyzer buildAnalyzer(String name) {
    JsonNode definition = definitions.path("analyzer").path(name);
    if (definition.isMissingNode()) {
      definition = Json.object().put("type", name.equals(DEFAULT) ? "standard" : name);
    }
    return factory().analyzer(name, definition);
  }

  private Analyzer buildNormalizer(String name) {
    JsonNode definition = definitions.path("normalizer").path(name);
    if (name.equals(DEFAULT)) {
      return new KeywordAnalyzer();
    }
    if (definition.isMissingNode()) {
      definition = Json.object().put("filter", name);
    }
    return factory().normalizer(name, definition);
  }

  private AnalyzerFactory factory() {
    return new AnalyzerFactory(definitions, settings);
  }
}
