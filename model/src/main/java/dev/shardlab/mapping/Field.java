package dev.shardlab.mapping;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.analysis.Tokens;
import dev.shardlab.column.Encoding;
import dev.shardlab.engine.EngineException;
import dev.shardlab.format.ValueFormat;
import dev.shardlab.mapping.FieldType.Numeric;
import dev.shardlab.settings.Setting;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Objects;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.BytesRefBuilder;
import org.jspecify.annotations.Nullable;

/** A field that holds values. Its column in a segment goes by its path. */
public final class Field implements Property {
  /**
   * The name of a text multi-field that full-text queries search in place of its parent. It lets an
   * inferred field serve as words and as a whole under one name.
   */
  public static final String WORDS = "shardlab_words";

  private final String path;
  private final String sourcePath;
  private final @Nullable String nestedPath;
  private final JsonNode definition;
  private final IndexContext index;
  private final FieldType type;
  private final List<Field> multiFields;
  private final List<String> copyTo;
  private final boolean hasNormalizer;
  private final @Nullable Field container;

  /** The definition must have passed {@link Definitions}. */
  Field(
      String path,
      String sourcePath,
      @Nullable String nestedPath,
      JsonNode definition,
      IndexContext index) {
    this(path, sourcePath, nestedPath, definition, index, null);
  }

  private Field(
      String path,
      String sourcePath,
      @Nullable String nestedPath,
      JsonNode definition,
      IndexContext index,
      @Nullable Field container) {
    this.container = container;
    this.path = path;
    this.sourcePath = sourcePath;
    this.nestedPath = nestedPath;
    this.definition = definition;
    this.index = index;
    this.type =
        withPositionGap(
            TypeTable.type(definition.path("type").asText(), definition, index.engine()));
    this.multiFields =
        definition
            .path("fields")
            .propertyStream()
            .map(
                sub ->
                    new Field(
                        path + "." + sub.getKey(), sourcePath, nestedPath, sub.getValue(), index))
            .toList();
    this.copyTo = parameter(Parameter.COPY_TO).valueStream().map(JsonNode::asText).toList();
    this.hasNormalizer = definition.has(Parameter.NORMALIZER.key());
  }

  @Override
  public String path() {
    return path;
  }

  /** Where its values are in {@code _source}: for a multi-field, its parent's path. */
  public String sourcePath() {
    return sourcePath;
  }

  /** The nearest nested field above it, or null if its values belong to top-level documents. */
  public @Nullable String nestedPath() {
    return nestedPath;
  }

  public FieldType type() {
    return type;
  }

  /** As the mapping names it, such as {@code scaled_float}. A metadata field's is its own name. */
  public String typeName() {
    return isMetadata() ? path : definition.path("type").asText();
  }

  public boolean isMetadata() {
    return MetaFields.isMetadata(path, index.engine());
  }

  /** For one key of a {@link Flattened} field, that field. */
  public @Nullable Field container() {
    return container;
  }

  public List<Field> multiFields() {
    return multiFields;
  }

  /** The field that full-text queries search under this one's name: see {@link #WORDS}. */
  public Field forFullText() {
    return multiFields.stream().filter(Field::standsInForFullText).findFirst().orElse(this);
  }

  boolean standsInForFullText() {
    return path.endsWith("." + WORDS);
  }

  public List<String> copyTo() {
    return copyTo;
  }

  /** Its part of {@code GET _mapping}. */
  public ObjectNode toJson() {
    return definition.deepCopy();
  }

  public boolean isIndexed() {
    return flag(Parameter.INDEX);
  }

  public boolean isStored() {
    return flag(Parameter.STORE);
  }

  public boolean hasNorms() {
    return flag(Parameter.NORMS);
  }

  /** Whether it can be aggregated and sorted on, from doc values or from fielddata. */
  public boolean hasDocValues() {
    return type instanceof FieldType.Text text ? text.fielddata() : flag(Parameter.DOC_VALUES);
  }

  public boolean hasEagerGlobalOrdinals() {
    return flag(Parameter.EAGER_GLOBAL_ORDINALS);
  }

  public boolean splitsQueriesOnWhitespace() {
    return flag(Parameter.SPLIT_QUERIES_ON_WHITESPACE);
  }

  /** Whether a keyword asks to be scored by BM25 on an engine that would give it a constant. */
  public boolean usesSimilarity() {
    return flag(Parameter.USE_SIMILARITY);
  }

  /** Whether every matching term scores just the query's boost. */
  public boolean hasBooleanSimilarity() {
    return parameter(Parameter.SIMILARITY).asText().equals("boolean");
  }

  public float boost() {
    return parameter(Parameter.BOOST).floatValue();
  }

  public boolean coerces() {
    return parameter(Parameter.COERCE).asBoolean(index.settings().flag(Setting.COERCE));
  }

  public boolean ignoresMalformed() {
    return parameter(Parameter.IGNORE_MALFORMED)
        .asBoolean(
            index.settings().flag(Setting.IGNORE_MALFORMED)
                && !(type instanceof FieldType.Opaque)
                && TypeTable.parameters(definition.path("type").asText(), path, index.engine())
                    .contains(Parameter.IGNORE_MALFORMED));
  }

  public boolean ignoresZValue() {
    return parameter(Parameter.IGNORE_Z_VALUE).asBoolean(true);
  }

  /** What a JSON null is indexed as. Do not modify. */
  public @Nullable JsonNode nullValue() {
    return definition.get(Parameter.NULL_VALUE.key());
  }

  public Encoding encoding() {
    return encoding(type);
  }

  /** How a type's values are held; for a range's bound, how {@link Ranges} returns them. */
  public static Encoding encoding(FieldType type) {
    if (type instanceof Numeric number) {
      return switch (number) {
        case UNSIGNED_LONG -> Encoding.UNSIGNED_LONG;
        case HALF_FLOAT, FLOAT -> Encoding.FLOAT;
        case DOUBLE -> Encoding.DOUBLE;
        default -> Encoding.LONG;
      };
    } else if (type instanceof FieldType.ScaledFloat scaled) {
      return Encoding.scaled(scaled.factor());
    } else if (type instanceof FieldType.Date date) {
      return date.nanos() ? Encoding.NANOS : Encoding.LONG;
    } else if (type instanceof FieldType.Bool) {
      return Encoding.LONG;
    } else if (type instanceof FieldType.Geo) {
      return Encoding.GEO_POINT;
    }
    return type instanceof FieldType.Range ? Encoding.RANGE : Encoding.BYTES;
  }

  /** How a request with this {@code format} and {@code time_zone} shows and reads its values. */
  public ValueFormat format(@Nullable String pattern, @Nullable ZoneId zone) {
    FieldType shown = type instanceof FieldType.Range range ? range.bound() : type;
    if (shown instanceof FieldType.Date date) {
      String own = parameter(Parameter.PRINT_FORMAT).asText("");
      String fallback = (own.isEmpty() ? "" : own + "||") + date.format().pattern();
      return new ValueFormat.Date(
          Objects.requireNonNullElse(pattern, fallback),
          Objects.requireNonNullElse(zone, ZoneOffset.UTC),
          date.nanos(),
          TypeTable.locale(definition, index.engine()));
    }
    boolean number = type instanceof Numeric || type instanceof FieldType.ScaledFloat;
    if (pattern != null && !number) {
      throw refusal("does not support custom formats");
    } else if (zone != null) {
      throw refusal("does not support custom time zones");
    } else if (type == Numeric.UNSIGNED_LONG) {
      return new ValueFormat.UnsignedLong();
    } else if (pattern != null) {
      return new ValueFormat.Decimal(pattern);
    } else if (type instanceof FieldType.Bool) {
      return new ValueFormat.Bool();
    } else if (shown instanceof FieldType.Ip) {
      return new ValueFormat.Ip();
    } else if (type instanceof FieldType.Geo) {
      return new ValueFormat.Geo();
    }
    return type instanceof FieldType.Binary ? new ValueFormat.Binary() : new ValueFormat.Raw();
  }

  /** Refuses, as the engines do, a field that cannot be aggregated or sorted on. */
  public void requireDocValues() {
    if (hasDocValues()) {
      return;
    }
    if (type instanceof FieldType.Text) {
      throw EngineException.illegalArgument(
          "Text fields are not optimised for operations that require per-document field data like"
              + " aggregations and sorting, so these operations are disabled by default. Please use"
              + " a keyword field instead. Alternatively, set fielddata=true on ["
              + path
              + "]");
    }
    throw refusal(
        isMetadata()
            ? "does not allow fielddata"
            : "has no doc values, so it cannot be aggregated or sorted on");
  }

  /** Makes the terms of a value. For anything but text, that is the one normalized term. */
  public Analyzer indexAnalyzer() {
    if (type instanceof FieldType.Text) {
      return index.analysis().analyzer(parameter(Parameter.ANALYZER).asText("default"));
    }
    return index.analysis().normalizer(parameter(Parameter.NORMALIZER).asText("default"));
  }

  public Analyzer searchAnalyzer() {
    return analyzer(Parameter.SEARCH_ANALYZER, "default_search", indexAnalyzer());
  }

  public Analyzer searchQuoteAnalyzer() {
    return analyzer(Parameter.SEARCH_QUOTE_ANALYZER, "default_search_quoted", searchAnalyzer());
  }

  public boolean hasNormalizer() {
    return hasNormalizer;
  }

  /** The term that a keyword holds for this value. */
  public BytesRef normalize(String value) {
    if (!hasNormalizer) {
      return new BytesRef(value);
    }
    BytesRefBuilder term = new BytesRefBuilder();
    Tokens.forEach(indexAnalyzer(), value, term::copyBytes);
    return term.get();
  }

  @Override
  public String toString() {
    return path + ":" + typeName();
  }

  /** A field of the same documents that the mapping does not list. */
  Field hidden(String hiddenPath, JsonNode hiddenDefinition) {
    return new Field(hiddenPath, hiddenPath, nestedPath, hiddenDefinition, index);
  }

  Field below(String key) {
    return new Field(path + "." + key, path + "." + key, nestedPath, definition, index, this);
  }

  /** A missing node if the parameter is neither set nor has a default. */
  JsonNode parameter(Parameter parameter) {
    JsonNode value = definition.get(parameter.key());
    return value != null ? value : parameter.fallback(definition.path("type").asText());
  }

  /** A text field without a gap of its own takes its analyzer's. */
  private FieldType withPositionGap(FieldType plain) {
    if (plain instanceof FieldType.Text text
        && !definition.has(Parameter.POSITION_INCREMENT_GAP.key())) {
      int gap = index.analysis().positionGap(parameter(Parameter.ANALYZER).asText("default"));
      return new FieldType.Text(
          text.fielddata(), text.fielddataFilter(), text.indexOptions(), gap, text.matchOnly());
    }
    return plain;
  }

  private boolean flag(Parameter parameter) {
    return parameter(parameter).asBoolean();
  }

  private Analyzer analyzer(Parameter parameter, String indexDefault, Analyzer fallback) {
    String name = parameter(parameter).textValue();
    boolean takesDefault =
        type instanceof FieldType.Text
            && !definition.has(Parameter.ANALYZER.key())
            && index.analysis().hasAnalyzer(indexDefault);
    if (name == null && !takesDefault) {
      return fallback;
    }
    return index.analysis().analyzer(name == null ? indexDefault : name);
  }

  private EngineException refusal(String what) {
    return EngineException.illegalArgument(
        "Field [" + path + "] of type [" + typeName() + "] " + what);
  }
}
