package dev.shardlab.query.text;

import dev.shardlab.engine.Engine;
import dev.shardlab.engine.EngineException;
import dev.shardlab.engine.QueryTraits;
import dev.shardlab.field.Capability;
import dev.shardlab.field.TextSearch;
import dev.shardlab.json.Options;
import dev.shardlab.mapping.FieldRead;
import dev.shardlab.query.Clause;
import dev.shardlab.query.MatchAllOrNone;
import dev.shardlab.query.Plan;
import dev.shardlab.query.Query;
import dev.shardlab.query.ShardContext;
import dev.shardlab.query.plan.LuceneQueryPlan;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.index.Term;
import org.apache.lucene.sandbox.search.CombinedFieldQuery;
import org.apache.lucene.search.BooleanClause.Occur;
import org.apache.lucene.search.BooleanQuery;
import org.apache.lucene.search.BoostQuery;
import org.apache.lucene.util.QueryBuilder;
import org.jspecify.annotations.Nullable;

/** {@code combined_fields}: BM25F, which scores several text fields as if they were one. */
public record CombinedFieldsQuery(
    String text,
    FieldPatterns fields,
    MatchOptions.Operator operator,
    @Nullable String minimumShouldMatch,
    boolean allIfNoTerms,
    boolean synonymPhrases)
    implements Query {
  private enum ZeroTerms {
    NONE,
    ALL
  }

  public static Query parse(Clause clause) {
    if (!clause.context().engine().has(QueryTraits.COMBINED_FIELDS)) {
      throw EngineException.parsing("unknown query [combined_fields]");
    }
    return clause.options(
        Options.X_CONTENT,
        options -> {
          FieldPatterns fields = FieldPatterns.parse(options.strings("fields"));
          if (fields.patterns().stream().anyMatch(pattern -> pattern.weight() < 1)) {
            throw options.error("requires field boosts to be >= 1.0");
          }
          return new CombinedFieldsQuery(
              options.requiredString("query"),
              fields,
              options.choice("operator", MatchOptions.Operator.OR),
              options.string("minimum_should_match"),
              options.choice("zero_terms_query", ZeroTerms.NONE) == ZeroTerms.ALL,
              options.flag("auto_generate_synonyms_phrase_query", true));
        });
  }

  @Override
  public Stream<FieldRead> reads() {
    return fields.reads(FieldRead.Use.WORDS, List.of(text));
  }

  @Override
  public Plan plan(ShardContext context) {
    if (fields.patterns().isEmpty()) {
      if (context.engine().has(QueryTraits.COMBINED_FIELDS_NEEDS_FIELDS)) {
        throw EngineException.illegalArgument("[combined_fields] needs at least one field");
      }
      return MatchAllOrNone.NONE;
    }
    List<WeightedField> all = fields.resolve(context, "");
    if (all.isEmpty()) {
      return MatchAllOrNone.NONE;
    }
    Analyzer analyzer = all.get(0).field().textSearch().searchAnalyzer();
    for (WeightedField each : all) {
      TextSearch search = each.field().textSearch();
      if (!each.field().supports(Capability.FULL_TEXT)
          || search.scoring() != TextSearch.Scoring.BM25) {
        throw EngineException.illegalArgument(
            "Field [%s] of type [%s] does not support [combined_fields] queries"
                .formatted(each.field().path(), each.field().typeName()));
      } else if (!search.searchAnalyzer().equals(analyzer)) {
        throw EngineException.illegalArgument(
            "All fields in [combined_fields] query must have the same search analyzer");
      } else if (search.norms() != all.get(0).field().textSearch().norms()) {
        throw EngineException.illegalArgument(
            "[combined_fields] requires norms to be consistent across fields");
      }
    }
    Occur occur = operator == MatchOptions.Operator.AND ? Occur.MUST : Occur.SHOULD;
    var query =
        new Builder(analyzer, all, synonymPhrases, context.engine())
            .createBooleanQuery("", text, occur);
    if (query instanceof CombinedFieldQuery
        && context.engine().has(QueryTraits.COMBINED_MINIMUM_FOR_ONE_WORD)) {
      query = new BooleanQuery.Builder().add(query, occur).build();
    }
    var limited = LucenePlans.withMinimum(query, minimumShouldMatch);
    return limited == null
        ? MatchAllOrNone.of(allIfNoTerms)
        : LuceneQueryPlan.over(all.stream().map(WeightedField::field).toList(), limited, true);
  }

  private static final class Builder extends QueryBuilder {
    private final List<WeightedField> fields;
    private final Engine engine;

    Builder(Analyzer analyzer, List<WeightedField> fields, boolean synonymPhrases, Engine engine) {
      super(analyzer);
      this.engine = engine;
      this.fields = fields;
      autoGenerateMultiTermSynonymsPhraseQuery = synonymPhrases;
    }

    @Override
    protected org.apache.lucene.search.Query newTermQuery(Term term, float boost) {
      return newSynonymQuery("", new TermAndBoost[] {new TermAndBoost(term.bytes(), boost)});
    }

    @Override
    protected org.apache.lucene.search.Query newSynonymQuery(String ignored, TermAndBoost[] terms) {
      CombinedFieldQuery.Builder combined = new CombinedFieldQuery.Builder();
      fields.forEach(each -> combined.addField(each.field().path(), each.weight()));
      Arrays.stream(terms).forEach(term -> combined.addTerm(term.term));
      return engine.has(QueryTraits.COMBINED_LENGTH_OF_MATCHING_FIELDS)
          ? new PartialLengths(
              combined.build(), Arrays.stream(terms).map(term -> term.term).toList())
          : combined.build();
    }

    /** A synonym of several words is looked for in each field by itself. */
    @Override
    protected org.apache.lucene.search.Query analyzePhrase(
        String ignored, TokenStream stream, int slop) throws IOException {
      BooleanQuery.Builder anyField = new BooleanQuery.Builder();
      for (WeightedField each : fields) {
        anyField.add(
            new BoostQuery(super.analyzePhrase(each.field().path(), stream, slop), each.weight()),
            Occur.SHOULD);
      }
      return anyField.build();
    }
  }
}
