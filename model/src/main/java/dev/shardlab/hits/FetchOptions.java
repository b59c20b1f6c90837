package dev.shardlab.hits;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.engine.EngineException;
import dev.shardlab.hits.highlight.Highlight;
import dev.shardlab.json.Json;
import dev.shardlab.json.Options;
import dev.shardlab.json.SourceFilter;
import dev.shardlab.mapping.FieldRead;
import dev.shardlab.mapping.MetaFields;
import dev.shardlab.query.ParseContext;
import dev.shardlab.query.Query;
import dev.shardlab.script.Script;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the fetch phase returns for each hit.
 *
 * @param identified false if {@code stored_fields: _none_} leaves out even the id
 */
public record FetchOptions(
    SourceFilter source,
    boolean identified,
    List<String> storedFields,
    List<FieldAndFormat> docValueFields,
    List<FieldAndFormat> fields,
    List<ScriptField> scriptFields,
    List<Highlight> highlights,
    List<InnerHits> innerHits,
    boolean version,
    boolean seqNo,
    boolean explain) {

  /** An entry of {@code fields} or {@code docvalue_fields}. */
  public record FieldAndFormat(String pattern, @Nullable String format, boolean includeUnmapped) {}

  public record ScriptField(String name, Script script, boolean ignoreFailure) {}

  static FetchOptions parse(Options options, List<InnerHits> innerHits, ParseContext context) {

    JsonNode highlight = options.node("highlight");
    List<String> stored = options.strings("stored_fields");
    List<ScriptField> scripts = scriptFields(options, context);
    boolean identified = !stored.contains("_none_");
    boolean sourceByDefault =
        stored.contains(MetaFields.SOURCE) || (!options.has("stored_fields") && scripts.isEmpty());
    JsonNode asked = options.node("_source");
    SourceFilter fallback = sourceByDefault ? SourceFilter.ALL : SourceFilter.NONE;
    SourceFilter source = asked == null ? fallback : SourceFilter.parse(asked);
    List<FieldAndFormat> fields = wanted("fields", options.list("fields"));
    if (!identified && (source.enabled() || !fields.isEmpty() || stored.size() > 1)) {
      throw EngineException.validation(
          "[stored_fields] cannot be [_none_] if [_source] or other fields are requested");
    }
    return new FetchOptions(
        source,
        identified,
        stored,
        wanted("docvalue_fields", options.list("docvalue_fields")),
        fields,
        scripts,
        highlight == null ? List.of() : Highlight.parse(highlight, context),
        innerHits,
        options.flag("version", false),
        options.flag("seq_no_primary_term", false),
        options.flag("explain", false));
  }

  /** Shows a field's doc values too. */
  public FetchOptions plusDocValues(String field) {
    List<FieldAndFormat> more =
        Stream.concat(Stream.of(new FieldAndFormat(field, null, false)), docValueFields.stream())
            .toList();
    return with(more, fields);
  }

  /** Shows these entries of {@code fields}, unless it has some of its own. */
  public FetchOptions orFields(List<JsonNode> entries) {
    return fields.isEmpty() ? with(docValueFields, wanted("fields", entries)) : this;
  }

  /** The fields that it asks for by name or pattern. A whole {@code _source} names none. */
  public Stream<String> shownFields() {
    return Stream.of(
            source.includes().stream(),
            storedFields.stream(),
            docValueFields.stream().map(FieldAndFormat::pattern),
            fields.stream().map(FieldAndFormat::pattern))
        .flatMap(names -> names);
  }

  Stream<FieldRead> reads() {
    return Stream.of(
            Stream.of(FieldRead.SOURCE),
            shownFields().map(name -> FieldRead.optional(name, FieldRead.Use.SHOWN)),
            scriptFields.stream().flatMap(field -> field.script().reads()),
            highlights.stream()
                .map(highlight -> FieldRead.optional(highlight.pattern(), FieldRead.Use.SHOWN)),
            highlights.stream()
                .flatMap(highlight -> Stream.ofNullable(highlight.query()))
                .flatMap(Query::reads),
            innerHits.stream().flatMap(inner -> inner.request().reads()))
        .flatMap(reads -> reads);
  }

  /** With the inner hits that another search's query asks for. */
  public FetchOptions withInnerHits(List<InnerHits> others) {
    return new FetchOptions(
        source,
        identified,
        storedFields,
        docValueFields,
        fields,
        scriptFields,
        highlights,
        others,
        version,
        seqNo,
        explain);
  }

  /** Without highlights and explanations. */
  FetchOptions withoutQuery() {
    return new FetchOptions(
        source,
        identified,
        storedFields,
        docValueFields,
        fields,
        scriptFields,
        List.of(),
        innerHits,
        version,
        seqNo,
        false);
  }

  public boolean readsSource() {
    return source.enabled() || !fields.isEmpty();
  }

  private FetchOptions with(List<FieldAndFormat> docValues, List<FieldAndFormat> sourceFields) {
    return new FetchOptions(
        source,
        identified,
        storedFields,
        docValues,
        sourceFields,
        scriptFields,
        highlights,
        innerHits,
        version,
        seqNo,
        explain);
  }

  private static List<FieldAndFormat> wanted(String option, List<JsonNode> entries) {
    return entries.stream()
        .map(entry -> entry.isTextual() ? Json.object().set("field", entry) : entry)
        .map(entry -> Options.read(option, Options.X_CONTENT, entry, FetchOptions::wanted))
        .toList();
  }

  private static FieldAndFormat wanted(Options entry) {
    String format = entry.string("format");
    return new FieldAndFormat(
        entry.requiredString("field"),
        "use_field_mapping".equals(format) ? null : format,
        entry.flag("include_unmapped", false));
  }

  private static List<ScriptField> scriptFields(Options options, ParseContext context) {
    List<ScriptField> fields =
        options.object(
            "script_fields",
            all ->
                all.unread().stream()
                    .map(name -> scriptField(name, all.required(name), context))
                    .toList());
    return fields == null ? List.of() : fields;
  }

  private static ScriptField scriptField(String name, JsonNode body, ParseContext context) {
    return Options.read(
        name,
        Options.PARSING,
        body,
        field ->
            new ScriptField(
                name,
                Script.parse(field.required("script"), context.scripts()),
                field.flag("ignore_failure", false)));
  }
}
