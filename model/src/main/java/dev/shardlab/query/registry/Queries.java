package dev.shardlab.query.registry;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.engine.EngineException;
import dev.shardlab.format.ValueFormat;
import dev.shardlab.json.Json;
import dev.shardlab.json.Options;
import dev.shardlab.query.BoostedOrNamed;
import dev.shardlab.query.Clause;
import dev.shardlab.query.MatchAll;
import dev.shardlab.query.MatchNone;
import dev.shardlab.query.ParseContext;
import dev.shardlab.query.Query;
import dev.shardlab.query.compound.BoolQuery;
import dev.shardlab.query.compound.BoostingQuery;
import dev.shardlab.query.compound.ConstantScoreQuery;
import dev.shardlab.query.compound.DisMaxQuery;
import dev.shardlab.query.compound.NestedQuery;
import dev.shardlab.query.feature.DistanceFeatureQuery;
import dev.shardlab.query.feature.RankFeatureQuery;
import dev.shardlab.query.geo.GeoBoxQuery;
import dev.shardlab.query.geo.GeoDistanceQuery;
import dev.shardlab.query.geo.GeoPolygonQuery;
import dev.shardlab.query.geo.GeoShapeQuery;
import dev.shardlab.query.join.JoinQuery;
import dev.shardlab.query.join.ParentIdQuery;
import dev.shardlab.query.knn.KnnQuery;
import dev.shardlab.query.percolate.PercolateQuery;
import dev.shardlab.query.positional.IntervalsQuery;
import dev.shardlab.query.positional.SpanClause;
import dev.shardlab.query.positional.SpanParser;
import dev.shardlab.query.score.FunctionScoreQuery;
import dev.shardlab.query.score.ScriptQuery;
import dev.shardlab.query.similar.MoreLikeThisQuery;
import dev.shardlab.query.term.ExistsQuery;
import dev.shardlab.query.term.FuzzyQuery;
import dev.shardlab.query.term.RangeQuery;
import dev.shardlab.query.term.RegexpQuery;
import dev.shardlab.query.term.SliceQuery;
import dev.shardlab.query.term.TermQuery;
import dev.shardlab.query.term.TermsQuery;
import dev.shardlab.query.term.TermsSetQuery;
import dev.shardlab.query.term.WildcardQuery;
import dev.shardlab.query.text.CombinedFieldsQuery;
import dev.shardlab.query.text.MatchQuery;
import dev.shardlab.query.text.QueryStringQuery;
import dev.shardlab.query.text.SimpleQueryStringQuery;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.lucene.util.BytesRef;

/** Every query, by name. */
public final class Queries {
  private record Kind(String name, Class<? extends Query> type, Function<Clause, Query> parser) {}

  private static final List<Kind> KINDS =
      List.of(
          new Kind("match_all", MatchAll.class, MatchAll::parse),
          new Kind("match_none", MatchNone.class, MatchNone::parse),
          new Kind("term", TermQuery.class, TermQuery::parse),
          new Kind("terms", TermsQuery.class, TermsQuery::parse),
          new Kind("ids", TermsQuery.class, TermsQuery::parseIds),
          new Kind("range", RangeQuery.class, RangeQuery::parse),
          new Kind("exists", ExistsQuery.class, ExistsQuery::parse),
          new Kind("prefix", WildcardQuery.class, WildcardQuery::parsePrefix),
          new Kind("wildcard", WildcardQuery.class, WildcardQuery::parse),
          new Kind("regexp", RegexpQuery.class, RegexpQuery::parse),
          new Kind("fuzzy", FuzzyQuery.class, FuzzyQuery::parse),
          new Kind("match", MatchQuery.class, MatchQuery::parseMatch),
          new Kind("match_phrase", MatchQuery.class, MatchQuery::parsePhrase),
          new Kind("match_phrase_prefix", MatchQuery.class, MatchQuery::parsePhrasePrefix),
          new Kind("match_bool_prefix", MatchQuery.class, MatchQuery::parseBoolPrefix),
          new Kind("multi_match", MatchQuery.class, MatchQuery::parseMulti),
          new Kind("query_string", QueryStringQuery.class, QueryStringQuery::parse),
          new Kind(
              "simple_query_string", SimpleQueryStringQuery.class, SimpleQueryStringQuery::parse),
          new Kind("bool", BoolQuery.class, BoolQuery::parse),
          new Kind("constant_score", ConstantScoreQuery.class, ConstantScoreQuery::parse),
          new Kind("dis_max", DisMaxQuery.class, DisMaxQuery::parse),
          new Kind("boosting", BoostingQuery.class, BoostingQuery::parse),
          new Kind("nested", NestedQuery.class, NestedQuery::parse),
          new Kind("geo_distance", GeoDistanceQuery.class, GeoDistanceQuery::parse),
          new Kind("geo_bounding_box", GeoBoxQuery.class, GeoBoxQuery::parse),
          new Kind("geo_polygon", GeoPolygonQuery.class, GeoPolygonQuery::parse),
          new Kind("geo_shape", GeoShapeQuery.class, GeoShapeQuery::parse),
          new Kind("terms_set", TermsSetQuery.class, TermsSetQuery::parse),
          new Kind("script", ScriptQuery.class, ScriptQuery::parse),
          new Kind("script_score", FunctionScoreQuery.class, FunctionScoreQuery::parseScriptScore),
          new Kind("function_score", FunctionScoreQuery.class, FunctionScoreQuery::parse),
          new Kind("wrapper", BoostedOrNamed.class, Queries::unwrap));

  /** Apart, so that their classes are loaded only when a request names none of the others. */
  private static final class Rarer {
    static final List<Kind> KINDS =
        List.of(
            new Kind("has_child", JoinQuery.class, JoinQuery::parseHasChild),
            new Kind("has_parent", JoinQuery.class, JoinQuery::parseHasParent),
            new Kind("parent_id", ParentIdQuery.class, ParentIdQuery::parse),
            new Kind("more_like_this", MoreLikeThisQuery.class, MoreLikeThisQuery::parse),
            new Kind("combined_fields", CombinedFieldsQuery.class, CombinedFieldsQuery::parse),
            new Kind("intervals", IntervalsQuery.class, IntervalsQuery::parse),
            new Kind("span_term", SpanClause.class, SpanParser::term),
            new Kind("span_multi", SpanClause.class, SpanParser::multi),
            new Kind("span_gap", SpanClause.class, SpanParser::gap),
            new Kind("span_near", SpanClause.class, SpanParser::near),
            new Kind("span_or", SpanClause.class, SpanParser::or),
            new Kind("span_not", SpanClause.class, SpanParser::not),
            new Kind("span_first", SpanClause.class, SpanParser::first),
            new Kind("span_containing", SpanClause.class, SpanParser::containment),
            new Kind("span_within", SpanClause.class, SpanParser::containment),
            new Kind("field_masking_span", SpanClause.class, SpanParser::masked),
            new Kind("span_field_masking", SpanClause.class, SpanParser::masked),
            new Kind("distance_feature", DistanceFeatureQuery.class, DistanceFeatureQuery::parse),
            new Kind("rank_feature", RankFeatureQuery.class, RankFeatureQuery::parse),
            new Kind("knn", KnnQuery.class, KnnQuery::parse),
            new Kind(
                "percolate",
                PercolateQuery.class,
                clause -> PercolateQuery.parse(clause, new StoredQueryParser())));
  }

  private static final Pattern UNSUPPORTED =
      Pattern.compile(
          "common|type|geo_grid|shape|xy_shape|pinned|rule|neural|neural_sparse"
              + "|hybrid|semantic|sparse_vector|text_expansion|weighted_tokens|template");

  private Queries() {}

  public static Query parse(JsonNode json, ParseContext context) {
    if (!json.isObject()) {
      throw EngineException.parsing("query malformed, must be an object such as {\"term\": ...}");
    }
    List<String> names = json.propertyStream().map(Map.Entry::getKey).toList();
    if (names.isEmpty()) {
      throw EngineException.illegalArgument("query malformed, empty clause found");
    }
    String name = names.get(0);
    if (!json.get(name).isObject()) {
      throw EngineException.parsing("[" + name + "] query malformed, its body must be an object");
    }
    Clause clause = new Clause(name, json.get(name), context, inner -> parse(inner, context));
    Query query = kind(name).parser().apply(clause);
    if (names.size() > 1) {
      throw EngineException.parsing(
          "[" + name + "] malformed query, found [" + names.get(1) + "] in the same object");
    }
    return query;
  }

  /** A query that is one of these options, whose parser may rename its errors. */
  public static Query parse(Options options, JsonNode json, ParseContext context) {
    return options.parsing(() -> parse(json, context));
  }

  /** The classes that a parsed query is made of, for serialisation. */
  public static List<Class<?>> classes() {
    return Stream.<Class<?>>concat(
            allKinds().map(Kind::type), Stream.of(StoredQueryParser.class, SliceQuery.class))
        .distinct()
        .toList();
  }

  private static Kind kind(String name) {
    for (Kind kind : KINDS) {
      if (kind.name().equals(name)) {
        return kind;
      }
    }
    for (Kind kind : Rarer.KINDS) {
      if (kind.name().equals(name)) {
        return kind;
      }
    }
    if (UNSUPPORTED.matcher(name).matches()) {
      throw EngineException.unsupported("the [" + name + "] query");
    }
    List<String> names = allKinds().map(Kind::name).toList();
    throw EngineException.parsing("unknown query [" + name + "]" + Options.suggestion(name, names));
  }

  private static Stream<Kind> allKinds() {
    return Stream.concat(KINDS.stream(), Rarer.KINDS.stream());
  }

  private static Query unwrap(Clause clause) {
    String encoded =
        Options.read(
            "wrapper", Options.PARSING, clause.body(), options -> options.requiredString("query"));
    BytesRef source = new ValueFormat.Binary().parseBytes(encoded);
    JsonNode query = Json.parse(source.bytes, source.offset, source.length);
    if (query.findValue("wrapper") != null) {
      // Each wrapper would start the limit on nesting afresh.
      throw EngineException.unsupported("a [wrapper] query inside another");
    }
    return clause.parser().apply(query);
  }
}
