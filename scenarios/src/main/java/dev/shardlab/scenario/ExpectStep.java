package dev.shardlab.scenario;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.IntNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.shardlab.input.Place;
import dev.shardlab.input.Snippet;
import dev.shardlab.text.Words;
import dev.shardlab.truth.Value;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** {@code expect}: checks values of the previous step's outcome, each named by a dotted path. */
record ExpectStep(List<Expectation> expectations) implements ScenarioStep {
  private static final int LONGEST_VALUE = 200;
  private static final Pattern RUN = Pattern.compile("(runs\\.-?\\d+)\\.");
  private static final Pattern ERROR =
      Pattern.compile(
          "(runs\\.-?\\d+\\.)?(worst_error|(worst|aggregations)\\.(.*\\.)?(relative_)?error|trials\\.(.*\\.)?error\\.(worst|(median|p99)\\.\\w+))");

  /**
   * @param ceiling the path of a number that the value must also be below
   */
  record Expectation(
      Place place,
      String path,
      String description,
      Predicate<JsonNode> condition,
      @Nullable String ceiling) {}

  /** The value at a path, or a missing node, and how a message puts it. */
  private record Found(JsonNode node, String text) {}

  static ScenarioStep parse(Snippet written, StepContext context) {
    Snippet step = context.variables().apply(written);
    if (!step.node().isObject() || step.node().isEmpty()) {
      throw step.error("[expect] takes paths with their values, such as {right: true}");
    }
    return new ExpectStep(
        step.node()
            .propertyStream()
            .flatMap(entry -> expectations(entry.getKey(), step.child(entry.getKey())).stream())
            .toList());
  }

  @Override
  public void run(Run run) {
    JsonNode subject = run.subject();
    run.report(
        new Outcome.Checked(
            expectations.stream().map(expectation -> check(expectation, subject)).toList()));
  }

  private static List<Expectation> expectations(String path, Snippet wanted) {
    if (!wanted.node().isObject()) {
      return List.of(
          new Expectation(
              wanted.place(),
              path,
              wanted.node().toString(),
              found -> same(wanted.node(), found),
              null));
    }
    return wanted.read(
        "expect",
        options -> {
          List<Expectation> all = new ArrayList<>();
          BiConsumer<String, Predicate<JsonNode>> add =
              (name, condition) -> {
                if (options.has(name)) {
                  all.add(
                      new Expectation(
                          wanted.place(),
                          path,
                          name.replace('_', ' ') + " " + options.required(name),
                          condition,
                          null));
                }
              };
          double least = options.number("at_least", 0);
          double most = options.number("at_most", 0);
          int size = options.integer("size", 0);
          JsonNode part = wanted.node().path("contains");
          add.accept("at_least", found -> found.isNumber() && found.asDouble() >= least);
          add.accept("at_most", found -> found.isNumber() && found.asDouble() <= most);
          add.accept("size", found -> found.isContainerNode() && found.size() == size);
          add.accept(
              "contains",
              found ->
                  found.isTextual()
                      ? found.asText().contains(part.asText())
                      : found
                          .valueStream()
                          .anyMatch(
                              element -> same(part, element) || same(part, element.path("key"))));
          add.accept("not", found -> !same(wanted.node().path("not"), found));
          String ceiling = options.string("below");
          if (ceiling != null) {
            all.add(
                new Expectation(
                    wanted.place(), path, "below " + ceiling, JsonNode::isNumber, ceiling));
          }
          if (all.isEmpty() && options.unread().isEmpty()) {
            throw options.error("needs at_least, at_most, below, size, contains or not");
          }
          return all;
        });
  }

  private static Outcome.Checked.Check check(Expectation expectation, JsonNode subject) {
    Found found = find(expectation.path(), subject);
    String description = expectation.description();
    boolean passed = !found.node().isMissingNode() && expectation.condition().test(found.node());
    if (expectation.ceiling() != null) {
      Found ceiling = find(expectation.ceiling(), subject);
      description += " (" + ceiling.text() + ")";
      passed &= ceiling.node().isNumber() && found.node().asDouble() < ceiling.node().asDouble();
    }
    String gap =
        passed && claimsASmallError(expectation)
            ? whatTheErrorLeavesOut(expectation.path(), subject)
            : null;
    return new Outcome.Checked.Check(
        expectation.place(),
        expectation.path(),
        description,
        gap == null ? found.text() : found.text() + ", but " + gap,
        passed && gap == null);
  }

  private static boolean claimsASmallError(Expectation expectation) {
    return ERROR.matcher(expectation.path()).matches()
        && expectation.condition().test(IntNode.valueOf(0));
  }

  /** Errors are of the reported values alone. Null if those are all that there should be. */
  private static @Nullable String whatTheErrorLeavesOut(String path, JsonNode subject) {
    Matcher run = RUN.matcher(path);
    boolean inSweep = run.lookingAt();
    JsonNode measurement = inSweep ? find(run.group(1), subject).node() : subject;
    if (measurement.path("verdict").asText().equals("unchecked")
        || measurement.path("reason").isTextual()) {
      return "the verdict is "
          + measurement.path("verdict").asText()
          + ". "
          + measurement.path("reason").asText();
    }
    if (path.startsWith("trials.", inSweep ? run.end() : 0)) {
      JsonNode keys = measurement.at("/trials/right_keys");
      long failures = keys.path("of").asLong() - keys.path("count").asLong();
      return failures == 0 ? null : "the buckets were wrong in " + Words.count(failures, "trial");
    }
    long missing = measurement.path("missing").asLong();
    long extra = measurement.path("do_not_belong").asLong();
    return missing > 0
        ? Words.count(missing, "bucket") + (missing == 1 ? " is" : " are") + " missing"
        : extra > 0
            ? Words.count(extra, "bucket") + (extra == 1 ? " does" : " do") + " not belong"
            : null;
  }

  private static Found find(String path, JsonNode subject) {
    JsonNode node = subject;
    String rest = path;
    while (!rest.isEmpty()) {
      String key = firstKey(node, rest);
      JsonNode child = node.isArray() ? element(node, key) : node.path(key);
      if (child.isMissingNode()) {
        List<String> keys = node.propertyStream().map(Map.Entry::getKey).toList();
        String hint =
            node.isArray()
                ? " among " + node.size() + " elements"
                : keys.isEmpty() ? "" : ", only " + String.join(", ", keys);
        return new Found(child, "no [" + key + "]" + hint);
      }
      node = child;
      rest = rest.substring(Math.min(key.length() + 1, rest.length()));
    }
    String text = node.toString();
    return new Found(
        node, text.length() > LONGEST_VALUE ? text.substring(0, LONGEST_VALUE) + "..." : text);
  }

  /** A key may have dots of its own, as 99.0 does among percentiles. */
  private static String firstKey(JsonNode node, String path) {
    return node.propertyStream()
        .map(Map.Entry::getKey)
        .filter(key -> path.equals(key) || path.startsWith(key + "."))
        .max(Comparator.comparingInt(String::length))
        .orElse(path.split("\\.", 2)[0]);
  }

  /** A negative position counts from the end. */
  private static JsonNode element(JsonNode array, String position) {
    if (!position.matches("-?\\d{1,9}")) {
      return MissingNode.getInstance();
    }
    int index = Integer.parseInt(position);
    return array.path(index < 0 ? array.size() + index : index);
  }

  private static boolean same(JsonNode wanted, JsonNode found) {
    return wanted.equals((left, right) -> sameScalar(left, right) ? 0 : 1, found);
  }

  private static boolean sameScalar(JsonNode wanted, JsonNode found) {
    boolean numbers = wanted.isNumber() && found.isNumber();
    return numbers
        ? new Value("", found.asDouble(), wanted.asDouble()).isRight()
        : wanted.equals(found);
  }
}
