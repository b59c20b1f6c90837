package dev.shardlab.mapping;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.column.Encoding;
import dev.shardlab.engine.EngineException;
import dev.shardlab.field.Capability;
import dev.shardlab.field.FieldType;
import dev.shardlab.field.Parameters;
import dev.shardlab.field.TextSearch;
import dev.shardlab.field.types.FieldTypes;
import dev.shardlab.format.ValueFormat;
import java.time.ZoneId;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A field's place in a mapping. Its {@link #type} knows its values, and its column goes by its
 * path.
 */
public final class Field implements Property {
  /**
   * The name of a text multi-field that full-text queries search in place of its parent. An
   * inferred keyword can then be aggregated and searched by its words under one name.
   */
  public static final String WORDS = "shardlab_words";

  private static final Set<Capability> ONLY_IF_STORED =
      EnumSet.of(
          Capability.ANALYSIS,
          Capability.COLLAPSE,
          Capability.TERM_STATISTICS,
          Capability.MIN_MAX_SORT,
          Capability.MIN_MAX_REWRITE);

  private final @Nullable RuntimeField runtime;
  private final Parameters parameters;
  private final FieldType type;
  private final String sourcePath;
  private final @Nullable String nestedPath;
  private final boolean isMetadata;
  private final List<Field> multiFields;
  private final List<String> copyTo;

  /** Made at first use, since that builds analyzers. Threads may race to set it. */
  private @Nullable TextSearch textSearch;

  /** The parameters must have passed {@link MappingMerger}. */
  Field(Parameters parameters, FieldType type, String sourcePath, @Nullable String nestedPath) {
    this(parameters, type, sourcePath, nestedPath, null);
  }

  Field(
      Parameters parameters,
      FieldType type,
      String sourcePath,
      @Nullable String nestedPath,
      @Nullable RuntimeField runtime) {
    this.runtime = runtime;
    this.parameters = parameters;
    this.type = type;
    this.sourcePath = sourcePath;
    this.nestedPath = nestedPath;
    this.isMetadata = MetaFields.isMetadata(type.path(), parameters.index().engine());
    Stream<Parameters> subFields =
        parameters
            .peek("fields")
            .propertyStream()
            .map(sub -> parameters.other(type.path() + "." + sub.getKey(), sub.getValue()));
    Stream<Field> implicit =
        type.implicitFields().stream()
            .map(
                sub ->
                    new Field(
                        parameters.other(
                            sub.path(),
                            parameters.definition().retain("type", "index", "term_vector")),
                        sub,
                        sourcePath,
                        nestedPath));
    this.multiFields =
        Stream.concat(subFields.map(sub -> of(sub, sourcePath, nestedPath)), implicit).toList();
    this.copyTo = parameters.peek("copy_to").valueStream().map(JsonNode::asText).toList();
  }

  static Field of(Parameters parameters, String sourcePath, @Nullable String nestedPath) {
    return new Field(parameters, FieldTypes.create(parameters), sourcePath, nestedPath);
  }

  @Override
  public String path() {
    return type.path();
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
    return isMetadata ? path() : type.name();
  }

  public boolean isMetadata() {
    return isMetadata;
  }

  /** Null unless its values are computed at search time. */
  public @Nullable RuntimeField runtime() {
    return runtime;
  }

  public boolean isRuntime() {
    return runtime != null;
  }

  /** Whether it is one of OpenSearch's derived fields, which have no doc values. */
  public boolean isDerived() {
    return runtime != null && runtime.isDerived();
  }

  public List<Field> multiFields() {
    return multiFields;
  }

  /** The field that full-text queries search under this one's name: see {@link #WORDS}. */
  public Field forFullText() {
    return multiFields.stream().filter(Field::isWordsField).findFirst().orElse(this);
  }

  public List<String> copyTo() {
    return copyTo;
  }

  /** Its part of {@code GET _mapping}. */
  public ObjectNode toJson() {
    return parameters.definition();
  }

  /** The same with every parameter that its type reads, given or not. */
  public ObjectNode toJsonWithDefaults() {
    Parameters fresh = parameters.at(path());
    var unused = FieldTypes.create(fresh);
    return fresh.defaults().setAll(toJson());
  }

  public boolean isIndexed() {
    return type.isIndexed();
  }

  public boolean isStored() {
    return parameters.peek("store").asBoolean();
  }

  /** Its mapping's {@code term_vector}, such as {@code with_positions_offsets}. */
  public String termVector() {
    return parameters.peek("term_vector").asText("no");
  }

  /** Whether an engine can highlight it without analysing its text again. */
  public boolean storesOffsets() {
    return termVector().contains("offsets")
        || parameters.peek("index_options").asText().equals("offsets");
  }

  public boolean hasEagerGlobalOrdinals() {
    return parameters.peek("eager_global_ordinals").asBoolean();
  }

  public float boost() {
    return (float) parameters.peek("boost").asDouble(1);
  }

  public boolean hasDocValues() {
    return type.hasDocValues();
  }

  /** As {@link FieldType#requireDocValues}. */
  public void requireDocValues() {
    if (isMetadata && !hasDocValues()) {
      throw EngineException.illegalArgument(
          "Field [%s] of type [%1$s] does not allow fielddata".formatted(path()));
    }
    type.requireDocValues();
  }

  public boolean supports(Capability capability) {
    return type.supports(capability) && (runtime == null || !ONLY_IF_STORED.contains(capability));
  }

  public Encoding encoding() {
    return type.encoding();
  }

  /** As {@link FieldType#format}. */
  public ValueFormat format(@Nullable String pattern, @Nullable ZoneId zone) {
    return type.format(pattern, zone);
  }

  public TextSearch textSearch() {
    TextSearch made = textSearch;
    if (made == null) {
      made = type.textSearch();
      textSearch = made;
    }
    return made;
  }

  @Override
  public String toString() {
    return path() + ":" + typeName();
  }

  boolean isWordsField() {
    return path().endsWith("." + WORDS);
  }

  Parameters parameters() {
    return parameters;
  }

  /** A field of the same documents that the mapping does not list. */
  Field hidden(String path, JsonNode definition) {
    return of(parameters.other(path, definition), path, nestedPath);
  }

  /** The field at {@code path().key}, if the type has {@link Capability#KEYS}. */
  Field key(String key) {
    FieldType keyed = type.key(key);
    return new Field(parameters.at(keyed.path()), keyed, keyed.path(), nestedPath);
  }
}
