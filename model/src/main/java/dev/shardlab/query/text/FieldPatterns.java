package dev.shardlab.query.text;

import static java.util.Objects.requireNonNullElse;

import dev.shardlab.engine.EngineException;
import dev.shardlab.engine.QueryTraits;
import dev.shardlab.field.Capability;
import dev.shardlab.format.ValueFormat;
import dev.shardlab.mapping.Field;
import dev.shardlab.mapping.FieldRead;
import dev.shardlab.query.ShardContext;
import dev.shardlab.query.compound.ClauseLimit;
import dev.shardlab.query.term.FieldSearch;
import dev.shardlab.settings.Setting;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A query's {@code fields}: patterns with boosts. None means the index's default fields. */
public record FieldPatterns(List<WeightedPattern> patterns) {
  public record WeightedPattern(String pattern, float weight) {}

  /** Reads entries such as {@code title^2}. */
  static FieldPatterns parse(List<String> entries) {
    return new FieldPatterns(entries.stream().map(FieldPatterns::weighted).toList());
  }

  static FieldPatterns of(String pattern) {
    return new FieldPatterns(List.of(new WeightedPattern(pattern, 1)));
  }

  FieldPatterns orDefault(ShardContext context) {
    return patterns.isEmpty()
        ? parse(context.reader().settings().list(Setting.DEFAULT_FIELD))
        : this;
  }

  /** The index's default fields are not known yet, and so count as all. */
  Stream<FieldRead> reads(FieldRead.Use use, List<String> values) {
    Stream<String> names =
        patterns.isEmpty() ? Stream.of("*") : patterns.stream().map(WeightedPattern::pattern);
    return names.map(name -> FieldRead.filter(name, use, values));
  }

  boolean includesAll() {
    return patterns.stream().anyMatch(entry -> entry.pattern().equals("*"));
  }

  /**
   * The matching fields. A field is replaced by the one with {@code suffix} appended, if that
   * exists.
   */
  List<WeightedField> resolve(ShardContext context, String suffix) {
    Map<Field, Float> weights = new LinkedHashMap<>();
    for (WeightedPattern entry : patterns) {
      context.reader().snapshot().fieldsMatching(entry.pattern()).entrySet().stream()
          .filter(
              match -> !entry.pattern().contains("*") || suitsPattern(match.getValue(), context))
          .map(
              match ->
                  requireNonNullElse(
                      context.reader().field(match.getKey() + suffix), match.getValue()))
          .map(Field::forFullText)
          .distinct()
          .forEach(field -> weights.merge(field, entry.weight(), (left, right) -> left * right));
    }
    ClauseLimit.check(context, weights.size());
    return weights.entrySet().stream()
        .map(entry -> new WeightedField(entry.getKey(), entry.getValue()))
        .toList();
  }

  private static boolean suitsPattern(Field field, ShardContext context) {
    return !field.path().startsWith("_")
        && field.supports(Capability.FIELD_PATTERNS)
        && (FieldSearch.isSearchable(field, context)
            || !context.engine().has(QueryTraits.PATTERNS_SKIP_UNSEARCHABLE));
  }

  private static WeightedPattern weighted(String entry) {
    int caret = entry.indexOf('^');
    if (caret < 0) {
      return new WeightedPattern(entry, 1);
    }
    float weight = (float) ValueFormat.number(entry.substring(caret + 1));
    if (!(weight >= 0 && Float.isFinite(weight))) {
      throw EngineException.illegalArgument("the boost of [" + entry + "] must not be negative");
    }
    return new WeightedPattern(entry.substring(0, caret), weight);
  }
}
