package dev.shardlab.query.term;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.engine.EngineException;
import dev.shardlab.engine.QueryTraits;
import dev.shardlab.format.IpAddresses;
import dev.shardlab.format.ValueFormat;
import dev.shardlab.json.Wildcards;
import dev.shardlab.mapping.Field;
import dev.shardlab.mapping.FieldType;
import dev.shardlab.mapping.FieldType.Numeric;
import dev.shardlab.mapping.MetaFields;
import dev.shardlab.mapping.Numbers;
import dev.shardlab.query.BoostPlan;
import dev.shardlab.query.MatchAllOrNone;
import dev.shardlab.query.MatchNone;
import dev.shardlab.query.Plan;
import dev.shardlab.query.Query;
import dev.shardlab.query.ShardContext;
import dev.shardlab.query.plan.BoolPlan;
import dev.shardlab.query.plan.ConstantPlan;
import dev.shardlab.query.plan.Ids;
import dev.shardlab.query.plan.Postings;
import dev.shardlab.query.plan.SingleTerm;
import dev.shardlab.query.plan.TermPattern;
import dev.shardlab.query.plan.TermRange;
import dev.shardlab.query.plan.TermSet;
import dev.shardlab.query.plan.ValueRange;
import dev.shardlab.query.plan.ValueSet;
import dev.shardlab.settings.Setting;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.MultiTermQuery;
import org.apache.lucene.search.TermInSetQuery;
import org.apache.lucene.search.TermRangeQuery;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.BytesRefBuilder;
import org.apache.lucene.util.automaton.Automaton;
import org.jspecify.annotations.Nullable;

/** How a mapped field, of whatever type, answers a term, a range or a pattern. */
public record FieldSearch(Field field, ShardContext context) {
  public FieldSearch {
    boolean searchesDocValues =
        field.hasDocValues()
            && !(field.type() instanceof FieldType.Text)
            && context.engine().has(QueryTraits.SEARCHES_DOC_VALUES);
    if (!field.isIndexed() && !searchesDocValues && !(field.type() instanceof FieldType.Constant)) {
      throw EngineException.illegalArgument(
          "Cannot search on field [" + field.path() + "] since it is not indexed.");
    }
  }

  /** An unmapped field matches nothing. */
  public static Plan on(String path, ShardContext context, Function<FieldSearch, Plan> search) {
    Field field = context.field(path);
    if (field == null && !context.snapshot().settings().flag(Setting.ALLOW_UNMAPPED_FIELDS)) {
      throw context.refusal("No field mapping can be found for the field with name [" + path + "]");
    }
    return field == null ? MatchAllOrNone.NONE : search.apply(new FieldSearch(field, context));
  }

  /** The query, or one that is seen to match nothing if the field is unmapped. */
  static Query unlessUnmapped(String path, Query query, ShardContext context) {
    return on(path, context, search -> MatchAllOrNone.ALL) == MatchAllOrNone.NONE
        ? new MatchNone()
        : query;
  }

  public Plan term(String value) {
    return BoostPlan.of(unboostedTerm(value), field.boost());
  }

  public Plan terms(List<String> values) {
    if (isText()) {
      return new Postings(
          path(), new TermInSetQuery(path(), values.stream().map(BytesRef::new).toList()), false);
    }
    if (path().equals(MetaFields.ID)) {
      return new Ids(values);
    }
    if (isString() && !isConstant()) {
      return new TermSet(
          path(), values.stream().map(field::normalize).sorted().distinct().toList());
    }
    if (Set.copyOf(values).size() == 1 && scoresLoneBooleans()) {
      return term(values.get(0));
    }
    List<Long> numbers = new ArrayList<>();
    List<Plan> others = new ArrayList<>();
    for (String value : values) {
      Plan plan = unboostedTerm(value);
      if (plan instanceof ValueRange range && range.from() == range.to()) {
        numbers.add(range.from());
      } else {
        others.add(plan);
      }
    }
    if (!numbers.isEmpty()) {
      others.add(new ValueSet(path(), numbers.stream().sorted().distinct().toList()));
    }
    return new ConstantPlan(BoolPlan.anyOf(others));
  }

  public Plan range(Bounds bounds) {
    FieldType type = field.type();
    if (type instanceof FieldType.Geo
        || type instanceof FieldType.Binary
        || path().equals(MetaFields.ID)) {
      throw EngineException.illegalArgument(
          "Field ["
              + path()
              + "] of type ["
              + field.typeName()
              + "] does not support range queries");
    }
    if (type instanceof FieldType.Range range) {
      return RangeFields.plan(field, range, bounds, context);
    }
    if (!field.encoding().hasDictionary()) {
      StoredRange stored = StoredRange.of(bounds, field, type, context);
      if (scoresLoneBooleans() && Math.max(0, stored.from()) == Math.min(1, stored.to())) {
        return term(String.valueOf(stored.to() >= 1));
      }
      return stored.isEmpty()
          ? MatchAllOrNone.NONE
          : new ValueRange(path(), stored.from(), stored.to());
    }
    BytesRef from = bytes(bounds.from());
    BytesRef to = bytes(bounds.to());
    return isText()
        ? new Postings(
            path(),
            new TermRangeQuery(path(), from, to, bounds.includeFrom(), bounds.includeTo()),
            false)
        : new TermRange(path(), from, bounds.includeFrom(), to, bounds.includeTo());
  }

  /** The terms that an automaton accepts. {@code kind} names the query, for errors. */
  public Plan pattern(String kind, Automaton automaton, Rewrite rewrite) {
    requireString(kind);
    MultiTermQuery.RewriteMethod method =
        rewrite.method(MultiTermQuery.CONSTANT_SCORE_BLENDED_REWRITE);
    TermPattern.Compiled query = new TermPattern.Compiled(path(), automaton, method);
    if (rewrite.usesSimilarity() || rewrite.keepsTopTerms()) {
      return expanded(query, rewrite.usesSimilarity());
    }
    return isText() ? new Postings(path(), query, false) : new TermPattern(path(), query);
  }

  /** The terms that begin with a prefix, or null unless the field is a plain keyword. */
  @Nullable Plan keywordsFrom(String prefix) {
    if (!(field.type() instanceof FieldType.Keyword) || field.isMetadata()) {
      return null;
    }
    BytesRefBuilder past = new BytesRefBuilder();
    past.copyChars(prefix);
    past.append((byte) 0xFF); // Above every byte of UTF-8.
    return new TermRange(path(), new BytesRef(prefix), true, past.toBytesRef(), false);
  }

  public Plan fuzzy(String value, Fuzzy fuzzy) {
    requireString("fuzzy");
    Rewrite rewrite = fuzzy.rewrite();
    return expanded(
        fuzzy.query(new Term(path(), normalize(value))),
        rewrite.usesSimilarity() || rewrite.equals(Rewrite.DEFAULT));
  }

  /** A keyword's normalizer applies to term-level queries. A text's analyzer does not. */
  public String normalize(String value) {
    return field.hasNormalizer() ? field.normalize(value).utf8ToString() : value;
  }

  public boolean isText() {
    return field.type() instanceof FieldType.Text;
  }

  public boolean isString() {
    return isText() || isConstant() || field.type() instanceof FieldType.Keyword;
  }

  private Plan expanded(MultiTermQuery pattern, boolean usesSimilarity) {
    var terms = Postings.expand(pattern, context);
    return usesSimilarity ? Postings.scoring(field, terms) : new Postings(path(), terms, false);
  }

  private Plan unboostedTerm(String value) {
    FieldType type = field.type();
    if (isText()) {
      return Postings.scoring(
          field, new org.apache.lucene.search.TermQuery(new Term(path(), value)));
    }
    if (type instanceof FieldType.Constant constant) {
      return MatchAllOrNone.of(value.equals(constant.value()));
    }
    if (type instanceof FieldType.Keyword) {
      return keyword(value);
    }
    if (type instanceof FieldType.Bool) {
      boolean flag = new ValueFormat.Bool().parseLong(value, false, context::nowMillis) == 1;
      return scoredIf(
          field.isIndexed(), new SingleTerm(path(), flag ? SingleTerm.TRUE : SingleTerm.FALSE));
    }
    if (type instanceof FieldType.Ip && value.contains("/")) {
      IpAddresses.Block block = IpAddresses.parseBlock(value);
      return new TermRange(path(), block.first(), true, block.last(), true);
    }
    if (type instanceof FieldType.Geo) {
      throw context.refusal(
          "Geometry fields do not support exact searching, use dedicated geometry queries instead: ["
              + path()
              + "]");
    }
    if (context.engine().has(QueryTraits.LENIENT_NUMBER_TERMS) && !StoredRange.fits(value, type)) {
      return MatchAllOrNone.NONE;
    }
    return range(Bounds.exactly(asIndexed(value)));
  }

  private Plan keyword(String value) {
    if (path().equals(MetaFields.INDEX)) {
      return MatchAllOrNone.of(Wildcards.matches(value, context.snapshot().indexName()));
    }
    if (path().equals(MetaFields.ID)) {
      return new Ids(List.of(value));
    }
    boolean byRarity =
        field.usesSimilarity()
            || field.isMetadata()
            || !context.engine().has(QueryTraits.CONSTANT_KEYWORD_SCORES);
    boolean plain =
        field.isIndexed() && !field.hasBooleanSimilarity() && !field.typeName().equals("wildcard");
    return scoredIf(byRarity && plain, new SingleTerm(path(), field.normalize(value)));
  }

  /** A term finds the documents that were given the same number, however coarsely it is stored. */
  private String asIndexed(String value) {
    if (field.type() instanceof FieldType.ScaledFloat scaled) {
      long stored = Math.round(Double.parseDouble(value) * scaled.factor());
      return BigDecimal.valueOf(stored)
          .divide(BigDecimal.valueOf(scaled.factor()), MathContext.DECIMAL128)
          .toString();
    }
    return field.type() == Numeric.HALF_FLOAT
        ? Float.toString(Numbers.toHalfFloat(Float.parseFloat(value)))
        : value;
  }

  private @Nullable BytesRef bytes(@Nullable JsonNode value) {
    if (value == null) {
      return null;
    }
    return field.type() instanceof FieldType.Ip
        ? IpAddresses.parse(value.asText())
        : field.normalize(value.asText());
  }

  private void requireString(String kind) {
    if (!isString() || path().equals(MetaFields.ID)) {
      throw context.refusal(
          "Can only use %s queries on keyword and text fields - not on [%s] which is of type [%s]"
              .formatted(kind, path(), field.typeName()));
    }
  }

  private boolean scoresLoneBooleans() {
    return field.type() instanceof FieldType.Bool
        && context.engine().has(QueryTraits.LONE_BOOLEANS_ARE_TERMS);
  }

  private boolean isConstant() {
    return field.type() instanceof FieldType.Constant || path().equals(MetaFields.INDEX);
  }

  private String path() {
    return field.path();
  }

  private static Plan scoredIf(boolean scored, Plan plan) {
    return scored ? plan : new ConstantPlan(plan);
  }
}
