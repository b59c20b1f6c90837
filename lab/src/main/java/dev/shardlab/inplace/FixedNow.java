package dev.shardlab.inplace;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.time.DateFormat;
import dev.shardlab.time.DateMath;
import dev.shardlab.time.Zones;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Replaces {@code now} in a search with a time. A point in time keeps the documents still, but not
 * the clock.
 *
 * @param isDate false for a field on which "now" is only a word
 */
@SuppressWarnings("ShortCircuitBoolean") // Every end is to be fixed.
record FixedNow(long millis, Predicate<String> isDate) {
  private static final String MATH = "now((?:[-+]\\d*[yMwdhHms]|/[yMwdhHms])*)";
  private static final Pattern WHOLE = Pattern.compile(MATH);
  private static final Pattern IN_BRACKETS =
      Pattern.compile("(?<=[\\[{])" + MATH + "(?= +TO )|(?<= TO )" + MATH + "(?= *[\\]}])");
  private static final Pattern AFTER_COMPARISON = Pattern.compile("(?<=[<>]=?)now(?=[-+\\\\ )]|$)");
  private static final String ISO = "strict_date_optional_time";
  private static final List<String> LOWER = List.of("gte", "gt", "from");
  private static final List<String> UPPER = List.of("lte", "lt", "to");

  ObjectNode in(ObjectNode search) {
    ObjectNode copy = search.deepCopy();
    visit(copy);
    return copy;
  }

  private void visit(JsonNode node) {
    node.forEach(this::visit);
    if (!(node instanceof ObjectNode object)) {
      return;
    }
    if (object.size() == 1 && object.path("range").size() == 1) {
      Map.Entry<String, JsonNode> field = object.path("range").properties().iterator().next();
      if (field.getValue() instanceof ObjectNode ends && isDate.test(field.getKey())) {
        fixRangeQuery(object, field.getKey(), ends);
      }
    }
    if (object.path("query_string") instanceof ObjectNode query
        && query.path("query").isTextual()) {
      String text =
          IN_BRACKETS
              .matcher(query.path("query").asText())
              .replaceAll(now -> millis + "||" + now.group().substring("now".length()));
      query.put(
          "query",
          AFTER_COMPARISON.matcher(text).replaceAll(Matcher.quoteReplacement(millis + "\\|\\|")));
    }
    for (String bounds : List.of("extended_bounds", "hard_bounds")) {
      for (String end : List.of("min", "max")) {
        if (object.path(bounds) instanceof ObjectNode own && isNow(own.path(end))) {
          own.put(end, resolve(own.path(end), false, object).toEpochMilli());
        }
      }
    }
    boolean changed = false;
    for (JsonNode range : object.path("ranges")) {
      changed |=
          range instanceof ObjectNode ends
              && (fix(ends, "from", false, object) | fix(ends, "to", false, object));
    }
    if (changed && object.has("format")) {
      object.put("format", object.path("format").asText() + "||" + ISO);
    }
  }

  private void fixRangeQuery(ObjectNode query, String field, ObjectNode ends) {
    boolean lower =
        fix(ends, "gte", false, ends)
            | fix(ends, "gt", true, ends)
            | fix(ends, "from", !ends.path("include_lower").asBoolean(true), ends);
    boolean upper =
        fix(ends, "lte", true, ends)
            | fix(ends, "lt", false, ends)
            | fix(ends, "to", ends.path("include_upper").asBoolean(true), ends);
    if (!lower && !upper) {
      return;
    }
    List<String> literal = lower == upper ? List.of() : lower ? UPPER : LOWER;
    if (ends.has("format") || literal.stream().noneMatch(ends::hasNonNull)) {
      ends.put("format", ends.has("format") ? ends.path("format").asText() + "||" + ISO : ISO);
      return;
    }
    // The other end is in the field's own format, which a format for this one would replace.
    ObjectNode other = ends.deepCopy().without(lower ? LOWER : UPPER);
    ArrayNode both =
        query
            .removeAll()
            .putObject("constant_score")
            .putObject("filter")
            .putObject("bool")
            .putArray("filter");
    both.addObject().putObject("range").set(field, other);
    both.addObject().putObject("range").set(field, ends.remove(literal).put("format", ISO));
  }

  private boolean fix(ObjectNode ends, String name, boolean roundUp, JsonNode options) {
    boolean isNow = isNow(ends.path(name));
    if (isNow) {
      ends.put(name, resolve(ends.path(name), roundUp, options).toString());
    }
    return isNow;
  }

  private static boolean isNow(JsonNode value) {
    return value.isTextual() && WHOLE.matcher(value.asText()).matches();
  }

  private Instant resolve(JsonNode math, boolean roundUp, JsonNode options) {
    return DateMath.parse(
        math.asText(),
        DateFormat.of(ISO),
        () -> millis,
        roundUp,
        Zones.parse(options.path("time_zone").asText("UTC")));
  }
}
