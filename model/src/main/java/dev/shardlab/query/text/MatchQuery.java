package dev.shardlab.query.text;

import dev.shardlab.engine.EngineException;
import dev.shardlab.engine.QueryTraits;
import dev.shardlab.json.Options;
import dev.shardlab.mapping.Field;
import dev.shardlab.mapping.FieldRead;
import dev.shardlab.query.Clause;
import dev.shardlab.query.MatchAllOrNone;
import dev.shardlab.query.MatchNone;
import dev.shardlab.query.Plan;
import dev.shardlab.query.Query;
import dev.shardlab.query.ShardContext;
import dev.shardlab.query.text.MatchOptions.ZeroTerms;
import java.util.List;
import java.util.stream.Stream;
import org.apache.lucene.analysis.core.KeywordAnalyzer;

/** {@code multi_match}, and the {@code match} queries as the same on one field. */
public record MatchQuery(
    String queryName,
    String text,
    FieldPatterns fields,
    MultiMatchMode mode,
    MatchOptions options,
    ZeroTerms zeroTerms)
    implements Query {
  public static Query parseMatch(Clause clause) {
    if (clause.body().isEmpty()) {
      throw clause.error("requires a field and a text");
    }
    return parseOneField(clause, MultiMatchMode.Type.BEST_FIELDS);
  }

  public static Query parsePhrase(Clause clause) {
    return parseOneField(clause, MultiMatchMode.Type.PHRASE);
  }

  public static Query parsePhrasePrefix(Clause clause) {
    return parseOneField(clause, MultiMatchMode.Type.PHRASE_PREFIX);
  }

  public static Query parseBoolPrefix(Clause clause) {
    return parseOneField(clause, MultiMatchMode.Type.BOOL_PREFIX);
  }

  public static Query parseMulti(Clause clause) {
    return clause.options(
        options -> {
          MultiMatchMode mode = MultiMatchMode.parse(options);
          if (mode.type() == MultiMatchMode.Type.CROSS_FIELDS && options.has("fuzziness")) {
            throw clause.error("does not allow [fuzziness] for the type [cross_fields]");
          }
          if (mode.type() == MultiMatchMode.Type.BOOL_PREFIX) {
            if (options.integer("slop", 0) != 0) {
              throw EngineException.parsing("[slop] not allowed for type [bool_prefix]");
            }
            if (options.has("cutoff_frequency")) {
              throw EngineException.parsing(
                  "[cutoff_frequency] not allowed for type [bool_prefix]");
            }
          }
          return read(clause, options, FieldPatterns.parse(options.strings("fields")), mode);
        });
  }

  @Override
  public Stream<FieldRead> reads() {
    return fields.reads(FieldRead.Use.WORDS, List.of(text));
  }

  @Override
  public boolean isRewritten(ShardContext context) {
    return context.engine().has(QueryTraits.REWRITES_MATCH_AS_TERM)
        && List.of("match", "match_phrase").contains(queryName)
        && options.fuzzy() == null
        && options.lenient() == null
        && reads()
            .map(read -> context.reader().field(read.name()))
            .allMatch(field -> field != null && keepsTextWhole(field));
  }

  private boolean keepsTextWhole(Field field) {
    return options.analyzer() == null
        ? field.textSearch().indexAnalyzer() instanceof KeywordAnalyzer
        : options.analyzer().equals("keyword");
  }

  @Override
  public Plan plan(ShardContext context) {
    MatchOptions.checkAnalyzer(queryName, "analyzer", options.analyzer(), context);
    FieldPatterns searched = fields.orDefault(context);
    MatchOptions matching = options.lenientByDefault(searched.includesAll());
    var query = mode.match(text, searched.resolve(context, ""), matching, context);
    return query == null
        ? MatchAllOrNone.of(zeroTerms == ZeroTerms.ALL)
        : LucenePlans.plan(query, context);
  }

  private static Query parseOneField(Clause clause, MultiMatchMode.Type type) {
    return clause.fieldOptions(
        "query",
        (field, options) -> {
          refuseForeignOptions(clause, options, type);
          Query query = read(clause, options, FieldPatterns.of(field), new MultiMatchMode(type, 0));
          return field.contains("*") ? new MatchNone() : query; // One field's name is no pattern.
        });
  }

  /** Only {@code multi_match} takes the options of both phrases and separate terms. */
  private static void refuseForeignOptions(
      Clause clause, Options options, MultiMatchMode.Type type) {
    boolean phrase =
        type == MultiMatchMode.Type.PHRASE || type == MultiMatchMode.Type.PHRASE_PREFIX;
    for (String name :
        phrase ? List.of("operator", "minimum_should_match", "prefix_length") : List.of("slop")) {
      if (options.has(name)) {
        throw clause.error("does not support [" + name + "]");
      }
    }
  }

  private static Query read(
      Clause clause, Options options, FieldPatterns fields, MultiMatchMode mode) {
    String text = options.string("query");
    if (text == null) {
      EngineException error = clause.error("has no text: [query] is required");
      throw clause.name().startsWith("match_")
          ? EngineException.illegalArgument(error.reason())
          : error;
    }
    MatchOptions matching = MatchOptions.parse(options, mode.type().kind);
    return new MatchQuery(
        clause.name(),
        text,
        fields,
        mode,
        matching,
        EngineException.renamingPlain(
            Options.PARSING, () -> options.choice("zero_terms_query", ZeroTerms.NONE)));
  }
}
