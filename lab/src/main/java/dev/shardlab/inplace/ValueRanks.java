package dev.shardlab.inplace;

import static java.util.concurrent.CompletableFuture.completedFuture;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.json.Json;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.apache.lucene.util.NumericUtils;
import org.jspecify.annotations.Nullable;

/**
 * Finds values by their rank in one bucket. It counts the values between cuts, and lists them where
 * few are left.
 */
final class ValueRanks {
  private static final int MOST_LISTED = 2_000;

  /** Leaves room for the other values of documents that have several. */
  private static final int LIST_SIZE = 4_096;

  private static final int MOST_CUTS = 2_000;
  private static final int MOST_SCRIPTED_CUTS = 24;
  private static final int CUTS_PER_SCALE = 8;

  /** A sketch is often off by a few in a thousand. For a date, that is years. */
  private static final int[] BITS_OF_ERROR = {2, 4, 6, 7, 8, 9, 10, 13, 16, 19, 22};

  private final SearchBatcher batcher;
  private final RequestNode node;
  private final BucketScope scope;
  private final ObjectNode source;
  private SortedValues values = new SortedValues(0);
  private boolean canList = true;

  /** Ranges count documents, so they fail where a document has values on both sides of a cut. */
  private boolean needsScripts;

  ValueRanks(SearchBatcher batcher, RequestNode node, BucketScope scope) {
    this(batcher, node, scope, RequestNode.valuesOf(node.options()));
  }

  private ValueRanks(
      SearchBatcher batcher, RequestNode node, BucketScope scope, ObjectNode source) {
    this.batcher = batcher;
    this.node = node;
    this.scope = scope;
    this.source = source.has("field") ? source : source.put("value_type", "double");
  }

  /** The same for each value's distance from this one. */
  ValueRanks ofDistancesFrom(double middle) {
    return new ValueRanks(
        batcher, node, scope, RequestNode.scripted(source, "Math.abs(_value - params.x)", middle));
  }

  /**
   * Reads again and again, until no look-up meets a gap.
   *
   * @param guesses near the values that will be looked for
   */
  <T> CompletableFuture<T> read(DoubleStream guesses, Function<SortedValues, T> reader) {
    CompletableFuture<JsonNode> stats = ask(Json.object().set("stats", source), 1);
    CompletableFuture<?> started =
        stats.thenAccept(
            json -> {
              values = new SortedValues(json.path("count").asLong());
              values.put(0, json.path("min").asDouble());
              values.put(values.count() - 1, json.path("max").asDouble());
            });
    // Asked along with the count, to save a search.
    CompletableFuture<?> first =
        scope.documents() <= MOST_LISTED
            ? list(null, started)
            : cutByRanges(guesses.filter(Double::isFinite).flatMap(ValueRanks::around), started);
    return first.thenCompose(done -> readOn(reader));
  }

  /** After {@link #read}. */
  <T> CompletableFuture<T> readOn(Function<SortedValues, T> reader) {
    T result = reader.apply(values);
    Map<SortedValues.Gap, Set<Double>> gaps = values.takeGaps();
    if (gaps.isEmpty()) {
      return completedFuture(result);
    }
    List<Object> before = state();
    List<CompletableFuture<Void>> work = new ArrayList<>();
    DoubleStream.Builder cuts = DoubleStream.builder();
    gaps.forEach(
        (gap, guesses) -> {
          if (canList && gap.count() <= MOST_LISTED) {
            work.add(list(gap, completedFuture(null)));
          } else if (needsScripts) {
            thin(within(gap, guesses), Math.max(4, MOST_SCRIPTED_CUTS / gaps.size()))
                .forEach(cut -> work.add(cutByScript(cut)));
          } else {
            within(gap, guesses).forEach(cuts);
          }
        });
    work.add(cutByRanges(cuts.build(), completedFuture(null)));
    return SearchBatcher.all(work)
        .thenCompose(
            done -> {
              if (state().equals(before)) {
                throw new Unsettled("the cluster's ranges do not tell its values apart");
              }
              return readOn(reader);
            });
  }

  private List<Object> state() {
    return List.of(values.knownPositions(), canList, needsScripts);
  }

  /**
   * Terms count documents, which is as good only if none has a value twice or a {@code _doc_count}.
   *
   * @param gap null for all values
   */
  private CompletableFuture<Void> list(
      SortedValues.@Nullable Gap gap, CompletableFuture<?> started) {
    ObjectNode definition =
        Json.object()
            .set("terms", source.deepCopy().put("size", LIST_SIZE).put("shard_size", LIST_SIZE));
    if (gap != null) {
      ObjectNode terms = definition;
      definition = Json.object();
      ObjectNode range =
          definition
              .putObject("range")
              .<ObjectNode>setAll(source)
              .putArray("ranges")
              .addObject()
              .put("from", gap.least());
      if (gap.next() != null) {
        range.put("to", gap.next());
      }
      definition.putObject("aggs").set("values", terms);
    }
    CompletableFuture<Boolean> weighted = batcher.hasWeightedDocuments();
    return askOrNothing(definition, gap == null ? scope.documents() : gap.count())
        .thenCombine(started, (json, unused) -> gap == null ? json : json.at("/buckets/0/values"))
        .thenAcceptBoth(
            weighted,
            (list, isWeighted) -> {
              NavigableMap<Double, Long> counts = new TreeMap<>();
              list.path("buckets")
                  .forEach(
                      bucket ->
                          counts.merge(
                              bucket.path("key").asDouble(),
                              bucket.path("doc_count").asLong(),
                              Long::sum));
              Map<Double, Long> inside =
                  gap == null ? counts : counts.subMap(gap.least(), true, gap.greatest(), true);
              long expected = gap == null ? values.count() : gap.count();
              if (isWeighted
                  || inside.values().stream().mapToLong(Long::longValue).sum() != expected) {
                canList = false;
                return;
              }
              long position = gap == null ? 0 : gap.first();
              for (Map.Entry<Double, Long> value : inside.entrySet()) {
                values.put(position, value.getKey());
                position += value.getValue();
                values.put(position - 1, value.getKey());
              }
            });
  }

  /** The ranges cover everything, and their own extremes show where the engine really cut. */
  private CompletableFuture<Void> cutByRanges(DoubleStream wanted, CompletableFuture<?> started) {
    // Elasticsearch 7 refuses a fraction on a field of whole numbers.
    boolean isWhole =
        !source.has("script")
            && batcher
                .session()
                .fields()
                .isAlways(
                    source.path("field").asText(),
                    FieldCapabilities.WHOLE_NUMBERS + "|unsigned_long|date.*");
    List<Double> cuts = thin(isWhole ? wanted.map(Math::ceil) : wanted, MOST_CUTS);
    if (cuts.isEmpty()) {
      return started.thenApply(done -> null);
    }
    ObjectNode definition = Json.object();
    ArrayNode ranges = definition.putObject("range").<ObjectNode>setAll(source).putArray("ranges");
    ObjectNode open = ranges.addObject();
    for (double cut : cuts) {
      open.put("to", cut);
      open = ranges.addObject().put("from", cut);
    }
    definition.putObject("aggs").putObject("values").set("stats", source);
    return askOrNothing(definition, ranges.size())
        .thenAcceptBoth(
            started,
            (json, unused) -> {
              List<JsonNode> pieces =
                  json.path("buckets")
                      .valueStream()
                      .map(bucket -> bucket.path("values"))
                      .filter(stats -> stats.path("count").asLong() > 0)
                      .sorted(Comparator.comparingDouble(stats -> stats.path("min").asDouble()))
                      .toList();
              boolean overlap =
                  IntStream.range(1, pieces.size())
                      .anyMatch(
                          i ->
                              pieces.get(i - 1).path("max").asDouble()
                                  >= pieces.get(i).path("min").asDouble());
              if (overlap
                  || pieces.stream().mapToLong(stats -> stats.path("count").asLong()).sum()
                      != values.count()) {
                needsScripts = true;
                return;
              }
              long position = 0;
              for (JsonNode stats : pieces) {
                values.put(position, stats.path("min").asDouble());
                position += stats.path("count").asLong();
                values.put(position - 1, stats.path("max").asDouble());
              }
            });
  }

  private CompletableFuture<Void> cutByScript(double cut) {
    BiFunction<String, String, CompletableFuture<Double>> metric =
        (kind, script) ->
            ask(Json.object().set(kind, RequestNode.scripted(source, script, cut)), 1)
                .thenApply(json -> json.path("value").asDouble());
    return SearchBatcher.all(
            List.of(
                metric.apply("sum", "_value < params.x ? 1 : 0"),
                metric.apply("max", "_value < params.x ? _value : -Double.MAX_VALUE"),
                metric.apply("min", "_value < params.x ? Double.MAX_VALUE : _value")))
        .thenAccept(
            found -> {
              long below = found.get(0).longValue();
              values.put(below - 1, found.get(1));
              values.put(below, found.get(2));
            });
  }

  /** For one of several ways. An empty answer fails its check, and so leads to the next. */
  private CompletableFuture<JsonNode> askOrNothing(JsonNode definition, long buckets) {
    return ask(definition, buckets)
        .exceptionallyCompose(
            failure ->
                failure instanceof CompletionException wrapped
                        && wrapped.getCause() instanceof Unsettled
                        && batcher.session().searchesLeft() > 0
                    ? completedFuture(MissingNode.getInstance())
                    : CompletableFuture.failedFuture(failure));
  }

  private CompletableFuture<JsonNode> ask(JsonNode definition, long buckets) {
    return batcher.ask(
        scope,
        definition,
        new SearchBatcher.Weight(
            node.outline(),
            buckets,
            Math.min(scope.documents(), buckets * batcher.session().shards())));
  }

  private static DoubleStream around(double guess) {
    return DoubleStream.concat(
        DoubleStream.of(guess, Math.nextUp(guess)),
        IntStream.of(BITS_OF_ERROR)
            .mapToDouble(bits -> Math.scalb(guess, -bits))
            .flatMap(error -> DoubleStream.of(guess - error, guess + error)));
  }

  /**
   * Near each guess for smooth data, and evenly by value and by bits, so that any data is narrowed.
   */
  private static DoubleStream within(SortedValues.Gap gap, Set<Double> guesses) {
    long lowBits = NumericUtils.doubleToSortableLong(gap.least()) / CUTS_PER_SCALE;
    long highBits = NumericUtils.doubleToSortableLong(gap.greatest()) / CUTS_PER_SCALE;
    double step = gap.greatest() / CUTS_PER_SCALE - gap.least() / CUTS_PER_SCALE;
    DoubleStream.Builder cuts = DoubleStream.builder().add(gap.greatest());
    for (int i = 0; i < CUTS_PER_SCALE; i++) {
      cuts.add(gap.least() + i * step)
          .add(NumericUtils.sortableLongToDouble(lowBits * (CUTS_PER_SCALE - i) + highBits * i));
      double near = 4 * i * step / Math.sqrt((double) gap.count());
      guesses.forEach(guess -> cuts.add(guess - near).add(guess + near));
    }
    return cuts.build().filter(cut -> cut > gap.least() && cut <= gap.greatest());
  }

  /** In ascending order, and always with the last. */
  private static List<Double> thin(DoubleStream cuts, int most) {
    double[] all = cuts.map(cut -> cut + 0.0).sorted().distinct().toArray();
    int step = all.length / most + 1;
    return IntStream.range(0, all.length)
        .filter(i -> (all.length - 1 - i) % step == 0)
        .mapToObj(i -> all[i])
        .toList();
  }
}
