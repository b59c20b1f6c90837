package dev.shardlab.query.text;

import dev.shardlab.json.Options;
import dev.shardlab.mapping.FieldRead;
import dev.shardlab.query.Clause;
import dev.shardlab.query.MatchAllOrNone;
import dev.shardlab.query.MatchNone;
import dev.shardlab.query.Plan;
import dev.shardlab.query.Query;
import dev.shardlab.query.ShardContext;
import dev.shardlab.query.text.Matching.ZeroTerms;
import java.util.List;
import java.util.stream.Stream;

/** {@code multi_match}, and the family of {@code match} as its cases for one field. */
public record MatchQuery(
    String text, FieldPatterns fields, Strategy strategy, Matching options, ZeroTerms zeroTerms)
    implements Query {
  public static Query parseMatch(Clause clause) {
    if (clause.body().isEmpty()) {
      throw clause.error("requires a field and a text");
    }
    return parseOneField(clause, Strategy.Type.BEST_FIELDS);
  }

  public static Query parsePhrase(Clause clause) {
    return parseOneField(clause, Strategy.Type.PHRASE);
  }

  public static Query parsePhrasePrefix(Clause clause) {
    return parseOneField(clause, Strategy.Type.PHRASE_PREFIX);
  }

  public static Query parseBoolPrefix(Clause clause) {
    return parseOneField(clause, Strategy.Type.BOOL_PREFIX);
  }

  public static Query parseMulti(Clause clause) {
    return clause.options(
        options -> {
          Strategy strategy = Strategy.parse(options);
          if (strategy.type() == Strategy.Type.CROSS_FIELDS && options.has("fuzziness")) {
            throw clause.error("does not allow [fuzziness] for the type [cross_fields]");
          }
          return read(clause, options, FieldPatterns.parse(options.strings("fields")), strategy);
        });
  }

  @Override
  public Stream<FieldRead> reads() {
    return fields.reads(FieldRead.Use.WORDS, List.of(text));
  }

  @Override
  public Plan plan(ShardContext context) {
    FieldPatterns searched = fields.orDefault(context);
    Matching matching = options.lenientByDefault(searched.includesAll());
    var query = strategy.match(text, searched.resolve(context, ""), matching, context);
    return query == null
        ? MatchAllOrNone.of(zeroTerms == ZeroTerms.ALL)
        : LucenePlans.plan(query, context);
  }

  private static Query parseOneField(Clause clause, Strategy.Type type) {
    return clause.fieldOptions(
        "query",
        (field, options) -> {
          refuseForeignOptions(clause, options, type);
          Query query = read(clause, options, FieldPatterns.of(field), new Strategy(type, 0));
          return field.contains("*") ? new MatchNone() : query; // One field's name is no pattern.
        });
  }

  /** Only {@code multi_match} takes the options of both phrases and separate terms. */
  private static void refuseForeignOptions(Clause clause, Options options, Strategy.Type type) {
    boolean phrase = type == Strategy.Type.PHRASE || type == Strategy.Type.PHRASE_PREFIX;
    for (String name :
        phrase ? List.of("operator", "minimum_should_match", "prefix_length") : List.of("slop")) {
      if (options.has(name)) {
        throw clause.error("does not support [" + name + "]");
      }
    }
  }

  private static Query read(
      Clause clause, Options options, FieldPatterns fields, Strategy strategy) {
    String text = options.string("query");
    if (text == null) {
      throw clause.error("has no text: [query] is required");
    }
    Matching matching = Matching.parse(options, strategy.type().kind);
    return new MatchQuery(
        text, fields, strategy, matching, options.choice("zero_terms_query", ZeroTerms.NONE));
  }
}
