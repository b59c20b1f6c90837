package dev.shardlab.query.term;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.engine.EngineException;
import dev.shardlab.engine.QueryTraits;
import dev.shardlab.json.Options;
import dev.shardlab.mapping.FieldRead;
import dev.shardlab.mapping.MetaFields;
import dev.shardlab.query.Clause;
import dev.shardlab.query.IndexLimits;
import dev.shardlab.query.MatchAllOrNone;
import dev.shardlab.query.MatchNone;
import dev.shardlab.query.Plan;
import dev.shardlab.query.Query;
import dev.shardlab.query.ShardContext;
import dev.shardlab.settings.Setting;
import java.util.List;
import java.util.stream.Stream;

/** {@code terms}, and {@code ids} as the terms of {@code _id}. */
public record TermsQuery(String field, List<String> values) implements Query {
  public static Query parse(Clause clause) {
    return clause.options(
        options -> {
          String field = clause.remainingField(options, Options.PARSING);
          JsonNode values = clause.body().get(field);
          if (values.isObject()) {
            throw EngineException.unsupported(
                "a [terms] lookup outside a search, or without [index], [id] and [path],");
          }
          if (!values.isArray()) {
            throw clause.error("needs an array of values for [" + field + "]");
          }
          return new TermsQuery(field, options.strings(field));
        });
  }

  public static Query parseIds(Clause clause) {
    return clause.options(
        options -> {
          boolean typed = clause.context().engine().has(QueryTraits.TYPED_IDS);
          List<String> types = typed ? options.strings("type") : List.of();
          Query ids = new TermsQuery(MetaFields.ID, options.strings("values"));
          return types.isEmpty() || types.contains("_doc") ? ids : new MatchNone();
        });
  }

  @Override
  public Stream<FieldRead> reads() {
    return Stream.of(FieldRead.filter(field, FieldRead.Use.TERM, values));
  }

  @Override
  public Plan plan(ShardContext context) {
    if (!field.equals(MetaFields.ID)) {
      IndexLimits.check(context, Setting.MAX_TERMS_COUNT, values.size(), "The number of terms");
    }
    return values.isEmpty()
        ? MatchAllOrNone.NONE
        : FieldSearch.on(field, context, search -> search.terms(values));
  }

  @Override
  public Query rewrite(ShardContext context) {
    return values.isEmpty() ? new MatchNone() : FieldSearch.unlessUnmapped(field, this, context);
  }
}
