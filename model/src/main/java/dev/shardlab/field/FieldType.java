package dev.shardlab.field;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.shardlab.column.Dictionary;
import dev.shardlab.column.Encoding;
import dev.shardlab.engine.EngineException;
import dev.shardlab.engine.MappingTraits;
import dev.shardlab.engine.Trait;
import dev.shardlab.format.ValueFormat;
import dev.shardlab.settings.Setting;
import dev.shardlab.vector.VectorSpace;
import dev.shardlab.vector.Vectors;
import java.time.ZoneId;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import java.util.function.LongToDoubleFunction;
import java.util.function.ToDoubleFunction;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.index.IndexOptions;
import org.jspecify.annotations.Nullable;

/**
 * All that depends on a field's type: its parameters, and how its values are parsed, stored,
 * searched, sorted, shown and read by scripts. There is one immutable instance for each field of a
 * mapping.
 *
 * <p>A subclass reads its {@link Parameters} in its constructor, declares its {@link Capability
 * capabilities} there, and overrides what it can do. The defaults refuse, or treat a value as a
 * string.
 */
public abstract class FieldType {
  /** What {@code doc['field']} holds: the class of the values, and how to make one. */
  public record ScriptView(Class<?> valueClass, Decoder decoder) {}

  /** {@code terms} is the column's dictionary, if the encoding has one. */
  public interface Decoder {
    Object decode(long stored, Dictionary terms);
  }

  /**
   * Shows a value of the source for {@code fields}. It throws or returns null if none was indexed.
   */
  public interface Fetcher {
    @Nullable JsonNode fetch(FieldValue value);
  }

  /** How far a stored value is from an origin, and how to read a length in the same unit. */
  public record Distance(LongToDoubleFunction fromOrigin, ToDoubleFunction<String> parseLength) {}

  protected final Parameters parameters;
  private final ValueType valueType;
  private final Encoding encoding;
  private final Set<Capability> capabilities =
      EnumSet.of(
          Capability.FIELD_PATTERNS,
          Capability.HIGHLIGHT_PATTERNS,
          Capability.DOCVALUE_FIELDS,
          Capability.COPY_TO,
          Capability.INDEX_SORT);

  protected FieldType(Parameters parameters, ValueType valueType, Encoding encoding) {
    this.parameters = parameters;
    this.valueType = valueType;
    this.encoding = encoding;
  }

  // The mapping

  public final String path() {
    return parameters.path();
  }

  /** As the mapping names it, such as {@code scaled_float}. */
  public String name() {
    return parameters.typeName();
  }

  /** Which aggregations take its values. */
  public final ValueType valueType() {
    return valueType;
  }

  /** What the longs of its column mean. */
  public final Encoding encoding() {
    return encoding;
  }

  public final boolean supports(Capability capability) {
    return capabilities.contains(capability);
  }

  /** False for a type that Shardlab can map, but not search. */
  public boolean isImplemented() {
    return true;
  }

  public final boolean isIndexed() {
    return parameters.peek("index").asBoolean(true);
  }

  /** Whether it can be aggregated and sorted on. */
  public boolean hasDocValues() {
    return parameters.peek("doc_values").asBoolean(true);
  }

  /** Refuses, as the engines do, a field that cannot be aggregated or sorted on. */
  public void requireDocValues() {
    if (!hasDocValues()) {
      throw refusal("has no doc values, so it cannot be aggregated or sorted on");
    }
  }

  /** With {@link Capability#KEYS}, the type of the field at {@code path().key}. */
  public FieldType key(String key) {
    throw refusal("has no keys");
  }

  /** Null unless it is a join field. Then {@link #key} gives the field of a parent's ids. */
  public @Nullable JoinRelations relations() {
    return null;
  }

  /** Null unless the completion suggester can use it. */
  public @Nullable Completions completions() {
    return null;
  }

  /** The fields below it that get its values though the mapping does not list them. */
  public List<FieldType> implicitFields() {
    return List.of();
  }

  /** What a multi-field of it gets for a value that is an object. */
  public List<JsonNode> multiFieldValues(JsonNode object, FieldType multiField) {
    return List.of(object);
  }

  /** The field that has this prefix of a value as a term, if there is one. */
  public @Nullable String prefixField(String prefix) {
    return null;
  }

  /** The field whose shingles serve a phrase of so many words, if there is one. */
  public @Nullable String phraseField(int words) {
    return null;
  }

  /** Null unless its column holds vectors, as {@link Vectors#encode} writes them. */
  public @Nullable VectorSpace vectors() {
    return null;
  }

  /** For a field of ranges, the type of their ends. */
  public @Nullable FieldType rangeEnds() {
    return null;
  }

  // Indexing

  /** Stores a value that is not null. An {@link EngineException} marks it as malformed. */
  public abstract void parse(FieldValue value, ValueSink into);

  /** What a JSON null is indexed as, if anything. */
  public @Nullable FieldValue nullValue() {
    JsonNode given = parameters.peek("null_value");
    return given.isMissingNode() ? null : FieldValue.ofNullValue(given);
  }

  public final boolean ignoresMalformed() {
    return parameters.accepts("ignore_malformed")
        && parameters
            .peek("ignore_malformed")
            .asBoolean(parameters.index().settings().flag(Setting.IGNORE_MALFORMED));
  }

  /** The most characters of a value that is indexed. */
  public int ignoreAbove() {
    return Integer.MAX_VALUE;
  }

  /** A parameter that the field's first value is to set, or null if the mapping is complete. */
  public @Nullable String parameterAwaitingValue() {
    return null;
  }

  /** Null if the doc values are the column that {@link #parse} wrote. */
  public @Nullable DerivedValues derivedValues() {
    return null;
  }

  // Searching

  public Match termQuery(String value, Match.Context context) {
    return rangeQuery(Bounds.exactly(value), context);
  }

  public Match termsQuery(List<String> values, Match.Context context) {
    return new Match.AnyOf(values.stream().map(value -> termQuery(value, context)).toList());
  }

  public Match rangeQuery(Bounds bounds, Match.Context context) {
    throw refusal("does not support range queries");
  }

  /**
   * What a term-level query looks for: a keyword's normalizer applies, a text's analyzer does not.
   */
  public String normalize(String value) {
    return value;
  }

  public TextSearch textSearch() {
    Analyzer none = TextSearch.VERBATIM;
    return new TextSearch(none, none, none, IndexOptions.DOCS, 0, false, TextSearch.Scoring.BM25);
  }

  /** For the decay functions. */
  public Distance distance(@Nullable JsonNode origin, LongSupplier nowMillis) {
    throw EngineException.parsing(
        "field [%s] is of type [%s], but only numeric types are supported."
            .formatted(path(), name()));
  }

  /** For {@code distance_feature}. */
  public Distance featureDistance(JsonNode origin, LongSupplier nowMillis) {
    throw refusal("does not support [distance_feature] queries, which take dates and points");
  }

  /** An end of a {@code range} aggregation's bucket, as the engine compares it with the values. */
  public double bucketEnd(double end) {
    return end;
  }

  // Sorting and showing

  /**
   * How to sort as this type, or null if that cannot be done.
   *
   * @param stored the type of the values: this one, unless the sort has a {@code numeric_type}
   * @param pattern the sort's {@code format}
   */
  public @Nullable Sorting sorting(FieldType stored, @Nullable String pattern) {
    return null;
  }

  /** How a request with this {@code format} and {@code time_zone} shows and reads stored values. */
  public ValueFormat format(@Nullable String pattern, @Nullable ZoneId zone) {
    if (pattern != null || zone != null) {
      throw refusal("does not support custom " + (pattern != null ? "formats" : "time zones"));
    }
    return valueType.format(null, null);
  }

  /** For {@code fields} with this {@code format}. Override it only to take formats. */
  public Fetcher fetcher(@Nullable String format) {
    if (format != null) {
      throw refusal("doesn't support the format [" + format + "]");
    }
    return this::fetch;
  }

  /** The values that {@code fields} shows for a document that has these in its source. */
  public List<JsonNode> valuesToFetch(List<JsonNode> written) {
    return written;
  }

  public ScriptView scriptView() {
    ValueFormat format = format(null, null);
    return new ScriptView(
        String.class, (ordinal, terms) -> format.format(terms.term((int) ordinal)));
  }

  // For subclasses

  /** As {@link Fetcher#fetch}, without a format. */
  protected @Nullable JsonNode fetch(FieldValue value) {
    return TextNode.valueOf(value.text());
  }

  /** Call it in the constructor only. */
  protected final void allow(Capability... more) {
    capabilities.addAll(List.of(more));
  }

  /** Call it in the constructor only. */
  protected final void deny(Capability capability) {
    capabilities.remove(capability);
  }

  /**
   * Accepts a {@code null_value} that is shown as given. Only strict engines run the {@code check}.
   */
  protected final void acceptNullValueAsText(Consumer<String> check) {
    parameters.acceptNullValue(
        value -> {
          if (engineHas(MappingTraits.STRICT_MAPPINGS)) {
            check.accept(value.text());
          }
          return TextNode.valueOf(value.text());
        });
  }

  protected final boolean engineHas(Trait trait) {
    return parameters.index().engine().has(trait);
  }

  protected final EngineException refusal(String what) {
    return EngineException.illegalArgument(
        "Field [" + path() + "] of type [" + name() + "] " + what);
  }

  /** For {@link #distance}. */
  protected final JsonNode requireOrigin(@Nullable JsonNode origin) {
    if (origin == null) {
      throw EngineException.badRequest(
          "parse_exception", "both [scale] and [origin] must be set for [" + path() + "]");
    }
    return origin;
  }
}
