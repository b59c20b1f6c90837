package dev.shardlab.requests;

import com.carrotsearch.hppc.LongHashSet;
import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.dashboard.Panel;
import dev.shardlab.dashboard.Recurrence;
import dev.shardlab.input.Place;
import dev.shardlab.text.Words;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Groups the requests of a log by shape, in memory that does not grow with the log. */
final class RequestShapes {
  static final int MOST_SHAPES = 2_000;

  /** For all examples together, whose trees take several times as many bytes. */
  private static final int MOST_CHARACTERS = 8_000_000;

  private static final int MOST_REMEMBERED = 500_000;
  private static final int MOST_IN_FLIGHT = 2_000;

  /** The shards of one search log it within about this time of each other. */
  private static final long SAME_SEARCH_MILLIS = 30_000;

  /** The first rounds nothing. */
  private static final List<Duration> STEPS =
      List.of(
          Duration.ofMillis(1), Duration.ofMinutes(1), Duration.ofMinutes(10), Duration.ofHours(1));

  private static final Pattern BACKING_INDEX =
      Pattern.compile("\\.ds-(.+?)(-\\d{4}\\.\\d\\d\\.\\d\\d)?-\\d{6}");
  private static final Pattern DATE_OR_GENERATION =
      Pattern.compile("\\d{4}([-._]\\d\\d){1,3}(-\\d{6})?$|\\d{6,8}$");

  private static final class Shape {
    Panel example;
    int exampleTimes;
    boolean hasSeveralIndices;
    long lastWithoutTimes;
    boolean differInValues;
    long searches;
    long entries;
    final long[] repeats = new long[STEPS.size()];

    Shape(Panel example) {
      this.example = example;
    }
  }

  /** A search of which more shards may still be heard. */
  private record InFlight(long millis, long exact, int times, Set<String> parts) {}

  /** Searches without aggregations have a budget of their own, so that they crowd none out. */
  private static final class Budget {
    int shapes;
    long characters;
    long refused;
  }

  private final String file;
  private final Map<Long, Shape> shapes = new LinkedHashMap<>();
  private final Map<Long, InFlight> inFlight = new LinkedHashMap<>();
  private final LongHashSet seen = new LongHashSet();
  private final Budget aggregating = new Budget();
  private final Budget plain = new Budget();

  RequestShapes(String file) {
    this.file = file;
  }

  /**
   * @param name keeps requests of one shape apart, as a panel's title does
   * @param part the shard and phase that logged it; empty if the entry is of a whole search
   */
  void add(Panel request, String name, long millis, String part) {
    Fingerprint print = new Fingerprint(request.searches(), millis);
    String index = indexOf(request);
    long target = Fingerprint.hash(name + "\n" + patternOf(index) + request.problems());
    Shape shape = shapeFor(Fingerprint.mix(print.shape(), target), request);
    if (shape == null) {
      return;
    }
    shape.differInValues |= shape.entries++ > 0 && shape.lastWithoutTimes != print.withoutTimes();
    shape.lastWithoutTimes = print.withoutTimes();
    shape.hasSeveralIndices |= !index.equals(indexOf(shape.example));
    // The latest is the likeliest to match today's data, unless its shard rewrote the range away.
    if (print.timeCount() >= shape.exampleTimes && shape.entries > 1 && fits(request, shape)) {
      shape.example = request;
    }
    shape.exampleTimes = Math.max(shape.exampleTimes, print.timeCount());
    if (part.isEmpty() || startsSearch(print, target, millis, part)) {
      shape.searches++;
      if (seen.size() > MOST_REMEMBERED) {
        seen.clear();
      }
      for (int step = print.usesNow() ? 1 : 0; step < STEPS.size(); step++) {
        shape.repeats[step] +=
            seen.add(Fingerprint.mix(print.rounded(STEPS.get(step).toMillis()), target + step))
                ? 0
                : 1;
      }
    }
  }

  int size() {
    return shapes.size();
  }

  /** The most frequent first. */
  List<Panel> panels() {
    List<Panel> panels = new ArrayList<>();
    shapes.values().stream()
        .sorted(Comparator.comparingLong(shape -> -shape.searches))
        .map(RequestShapes::panelOf)
        .forEach(panels::add);
    if (aggregating.refused > 0) {
      Panel.Builder rest = new Panel.Builder();
      rest.problem(
          "%s more entries have shapes past the first %s. Split the log"
              .formatted(
                  Words.number((double) aggregating.refused), Words.number(aggregating.shapes)));
      panels.add(rest.build(file, "Further shapes", "log", Place.of(file), Recurrence.UNKNOWN));
    }
    return panels;
  }

  private @Nullable Shape shapeFor(long key, Panel request) {
    Shape known = shapes.get(key);
    if (known != null) {
      return known;
    }
    Budget budget = budgetOf(request);
    if (budget.shapes == MOST_SHAPES || budget.characters > MOST_CHARACTERS) {
      budget.refused++;
      return null;
    }
    budget.shapes++;
    budget.characters += length(request);
    Shape shape = new Shape(request);
    shapes.put(key, shape);
    return shape;
  }

  /** Whether there is room for this example in place of the last. If so, it takes that room. */
  private boolean fits(Panel request, Shape shape) {
    Budget budget = budgetOf(request);
    long growth = length(request) - length(shape.example);
    boolean fits = growth <= 0 || budget.characters + growth <= MOST_CHARACTERS;
    budget.characters += fits ? growth : 0;
    return fits;
  }

  private Budget budgetOf(Panel request) {
    return request.isSkipped() ? plain : aggregating;
  }

  private boolean startsSearch(Fingerprint print, long target, long millis, String part) {
    long key = Fingerprint.mix(print.withoutTimes(), target);
    long exact = print.usesNow() ? 0 : print.rounded(1);
    InFlight last = inFlight.get(key);
    if (last != null
        && Math.abs(millis - last.millis()) <= SAME_SEARCH_MILLIS
        && (exact == last.exact() || print.timeCount() != last.times())
        && last.parts().add(part)) {
      return false;
    }
    inFlight.remove(key);
    inFlight.put(key, new InFlight(millis, exact, print.timeCount(), new HashSet<>(Set.of(part))));
    if (inFlight.size() > MOST_IN_FLIGHT) {
      inFlight.remove(inFlight.keySet().iterator().next());
    }
    return true;
  }

  private static Panel panelOf(Shape shape) {
    SortedMap<Duration, Long> ifRounded = new TreeMap<>();
    IntStream.range(1, STEPS.size())
        .forEach(step -> ifRounded.put(STEPS.get(step), shape.repeats[step]));
    Panel example = shape.example;
    Panel.Builder panel = new Panel.Builder();
    example.problems().forEach(panel::problem);
    example.notes().forEach(panel::note);
    example
        .searches()
        .forEach(
            search ->
                panel.add(
                    shape.hasSeveralIndices || search.index().startsWith(".ds-")
                        ? search.on(patternOf(search.index()))
                        : search));
    return panel.build(
        example.dashboard(),
        example.title(),
        example.kind(),
        example.place(),
        new Recurrence.Recorded(
            shape.searches, shape.entries, shape.differInValues, shape.repeats[0], ifRounded));
  }

  /** A shard logs its own index, where the search named a pattern or a data stream. */
  private static String patternOf(String index) {
    Matcher backing = BACKING_INDEX.matcher(index);
    return backing.matches()
        ? backing.group(1)
        : DATE_OR_GENERATION.matcher(index).replaceFirst("*");
  }

  private static String indexOf(Panel request) {
    return request.searches().isEmpty() ? "" : request.searches().get(0).index();
  }

  private static long length(Panel request) {
    return request.searches().stream().mapToLong(search -> length(search.body())).sum();
  }

  /** About that of its text. */
  private static long length(JsonNode node) {
    long length = 8L + (node.isTextual() ? node.asText().length() : 0);
    for (JsonNode child : node) {
      length += length(child);
    }
    return length;
  }
}
