package dev.shardlab.aggregation;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.engine.Engine;
import dev.shardlab.engine.EngineException;
import dev.shardlab.engine.TermsTraits;
import dev.shardlab.json.Options;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntBinaryOperator;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntToLongFunction;
import org.jspecify.annotations.Nullable;

/** The {@code order} of a bucket aggregation. It always ends with the key, so nothing ties. */
public record BucketOrder(List<Criterion> criteria) {
  public static final BucketOrder KEY_ASCENDING =
      new BucketOrder(List.of(new Criterion(By.KEY, List.of(), true)));
  public static final BucketOrder COUNT_DESCENDING =
      new BucketOrder(List.of(new Criterion(By.COUNT, List.of(), false), KEY_ASCENDING.first()));

  public enum By {
    COUNT,
    KEY,
    CHILD
  }

  /** {@code path} is empty unless the order is by a child: see {@link Collector#sortValues}. */
  public record Criterion(By by, List<String> path, boolean ascending) {}

  public static BucketOrder parse(Options options, Definition definition, BucketOrder fallback) {
    List<Criterion> criteria = new ArrayList<>();
    for (JsonNode element : options.list("order")) {
      if (element.isObject() && element.isEmpty()) {
        throw EngineException.badRequest(
            Options.PARSING, "Must specify at least one field for [order]");
      }
      if (!element.isObject()) {
        throw options.invalid("order", "an object such as {\"_count\": \"desc\"}");
      }
      // Given several keys in one object, the engines keep only the last.
      Map.Entry<String, JsonNode> last = element.propertyStream().reduce((a, b) -> b).orElseThrow();
      criteria.add(criterion(last.getKey(), isAscending(last.getValue()), definition.engine()));
    }
    if (criteria.isEmpty()) {
      return fallback;
    }
    if (criteria.get(criteria.size() - 1).by() != By.KEY) {
      criteria.add(KEY_ASCENDING.first());
    }
    BucketOrder order = new BucketOrder(List.copyOf(criteria));
    try {
      order.children().forEach(definition.children()::indexForOrder);
    } catch (EngineException e) {
      throw (definition.engine().has(TermsTraits.INVALID_PATH_ERRORS)
                  && !definition.children().isEmpty()
              ? EngineException.badRequest("invalid_path", e.reason())
              : e)
          .inQueryPhase();
    }
    return order;
  }

  public Criterion first() {
    return criteria.get(0);
  }

  public boolean isByKey() {
    return first().by() == By.KEY;
  }

  public boolean isByCountDescending() {
    return first().by() == By.COUNT && !first().ascending();
  }

  /** The names of the children that it reads. */
  public Set<String> children() {
    Set<String> names = new LinkedHashSet<>();
    for (Criterion criterion : criteria) {
      if (criterion.by() == By.CHILD) {
        names.add(criterion.path().get(0));
      }
    }
    return names;
  }

  /**
   * Compares buckets by their numbers, in the order of the answer.
   *
   * @param mergedBy the engine that has merged the buckets, or null on a shard
   */
  public IntBinaryOperator comparator(
      IntToLongFunction docCounts,
      IntBinaryOperator keys,
      Function<List<String>, IntToDoubleFunction> childValues,
      @Nullable Engine mergedBy) {
    boolean noValueIsGreatest =
        mergedBy != null && mergedBy.has(TermsTraits.NO_VALUE_MERGES_AS_GREATEST);
    IntBinaryOperator rest = (a, b) -> 0;
    for (int i = criteria.size() - 1; i >= 0; i--) {
      Criterion criterion = criteria.get(i);
      int sign = criterion.ascending() ? 1 : -1;
      IntBinaryOperator own =
          switch (criterion.by()) {
            case COUNT ->
                (a, b) -> sign * Long.compare(docCounts.applyAsLong(a), docCounts.applyAsLong(b));
            case KEY -> (a, b) -> sign * Integer.signum(keys.applyAsInt(a, b));
            case CHILD ->
                byValue(childValues.apply(criterion.path()), sign, noValueIsGreatest ? sign : 1);
          };
      rest = i == criteria.size() - 1 ? own : then(own, rest);
    }
    return rest;
  }

  private static IntBinaryOperator then(IntBinaryOperator first, IntBinaryOperator second) {
    return (a, b) -> {
      int order = first.applyAsInt(a, b);
      return order != 0 ? order : second.applyAsInt(a, b);
    };
  }

  /** With a {@code noValueSign} of 1 a bucket without a value comes last, and with -1 first. */
  private static IntBinaryOperator byValue(IntToDoubleFunction values, int sign, int noValueSign) {
    return (a, b) -> {
      double left = values.applyAsDouble(a);
      double right = values.applyAsDouble(b);
      return (Double.isNaN(left) || Double.isNaN(right) ? noValueSign : sign)
          * Double.compare(left, right);
    };
  }

  private static boolean isAscending(JsonNode direction) {
    return switch (direction.asText().toLowerCase(Locale.ROOT)) {
      case "asc" -> true;
      case "desc" -> false;
      default ->
          throw EngineException.parsing(
              "Unknown order direction [" + direction.asText() + "]: use asc or desc");
    };
  }

  private static Criterion criterion(String name, boolean ascending, Engine engine) {
    boolean isOldKeyName =
        (name.equals("_term") || name.equals("_time"))
            && engine.has(TermsTraits.OLD_KEY_ORDER_NAMES);
    if (name.equals("_key") || isOldKeyName) {
      return new Criterion(By.KEY, List.of(), ascending);
    }
    return name.equals("_count")
        ? new Criterion(By.COUNT, List.of(), ascending)
        : new Criterion(By.CHILD, splitPath(name), ascending);
  }

  /** Splits {@code a>b.c} or {@code a>b[c]} into its names. */
  private static List<String> splitPath(String path) {
    List<String> names = new ArrayList<>(List.of(path.split(">", -1)));
    String last = names.remove(names.size() - 1);
    boolean bracketed = last.endsWith("]") && last.contains("[");
    int split = bracketed ? last.indexOf('[') : last.lastIndexOf('.');
    if (split < 0) {
      names.add(last);
    } else {
      names.add(last.substring(0, split));
      names.add(last.substring(split + 1, last.length() - (bracketed ? 1 : 0)));
    }
    if (names.contains("")) {
      throw EngineException.illegalArgument(
          "Invalid path element in the order path [" + path + "]");
    }
    return List.copyOf(names);
  }
}
