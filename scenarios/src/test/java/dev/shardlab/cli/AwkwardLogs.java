package dev.shardlab.cli;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.json.Json;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** Made-up documents of every type that aggregations read, and random requests for them. */
record AwkwardLogs(Random random) {
  static final String MAPPING =
      """
      {'properties': {'page': {'type': 'keyword'}, 'user': {'type': 'keyword'}, 'tags': {'type': 'keyword'}, 'size': {'type': 'long'},
        'ratio': {'type': 'double'}, 'score': {'type': 'float'}, 'price': {'type': 'scaled_float', 'scaling_factor': 100},
        'huge': {'type': 'unsigned_long'}, 'ok': {'type': 'boolean'}, 'client': {'type': 'ip'}, 'at': {'type': 'date'},
        'month': {'type': 'date', 'format': 'MM/yyyy||epoch_millis'}, 'hops': {'type': 'integer'}, 'spot': {'type': 'geo_point'},
        'items': {'type': 'nested', 'properties': {'sku': {'type': 'keyword'}, 'count': {'type': 'short'}}}}}""";

  private static final long START = 1_767_225_600_000L;
  private static final long DAY = 86_400_000;

  String document() {
    ObjectNode document =
        Json.object()
            .put("page", pick("/", "é", "\uD83D\uDE00", "\uFB01") + skewed(900))
            .put("user", "u" + random.nextInt(20_000))
            .put("size", skewed(40) * 100L + random.nextInt(100))
            .put("ratio", Math.exp(3 * random.nextGaussian()) * (random.nextInt(9) == 0 ? -1 : 1))
            .put("score", skewed(300) / 10f)
            .put("price", skewed(500) / 100.0)
            .put("huge", BigInteger.TWO.pow(63).add(BigInteger.valueOf(skewed(400) - 20)))
            .put("ok", random.nextInt(5) > 0)
            .put("client", "10.0." + skewed(30) + "." + skewed(200))
            .put("at", START + random.nextInt(9) * DAY + random.nextInt((int) DAY))
            .put("month", START + skewed(300) * DAY)
            .put("spot", skewed(80) + "," + skewed(170));
    IntStream.range(0, random.nextInt(4))
        .forEach(i -> document.withArrayProperty("tags").add("t" + skewed(200)));
    IntStream.range(0, random.nextInt(4))
        .forEach(i -> document.withArrayProperty("hops").add(skewed(600)));
    IntStream.range(0, random.nextInt(3))
        .forEach(
            i ->
                document
                    .withArrayProperty("items")
                    .addObject()
                    .put("sku", "s" + skewed(300))
                    .put("count", skewed(20)));
    return document
        .without(random.nextInt(4) == 0 ? pick("page", "size", "ok", "ratio", "client") : "")
        .toString();
  }

  String search() {
    String query =
        pick(
            "",
            "",
            "'query': {'range': {'size': {'gte': 300}}},",
            "'query': {'term': {'ok': false}},",
            "'query': {'range': {'at': {'lt': 'now-1d/d'}}},");
    return ("{"
            + query
            + "'aggs': {'a': "
            + aggregation(0)
            + (random.nextInt(4) == 0 ? ", 'b': " + aggregation(1) : "")
            + "}}")
        .replace('\'', '"');
  }

  private String aggregation(int depth) {
    int kind = random.nextInt(10);
    if (depth == 2 || kind < 1 + 2 * depth) {
      return metric();
    }
    return kind < 8 - depth ? list(depth) : container(depth);
  }

  private String metric() {
    String number = pick("size", "ratio", "score", "price", "hops", "at");
    return switch (random.nextInt(8)) {
      case 0, 1 -> "{'cardinality': {'field': '%s', 'precision_threshold': 20}}".formatted(term());
      case 2, 3 ->
          "{'percentiles': {'field': '%s', 'percents': [%s], 'keyed': %s}}"
              .formatted(number, pick("99", "0, 50, 100", "1, 33.3"), random.nextBoolean());
      case 4 ->
          pick(
                  "{'percentile_ranks': {'field': '%s', 'values': [0.3, 7, 250]}}",
                  "{'median_absolute_deviation': {'field': '%s'}}", "{'boxplot': {'field': '%s'}}")
              .formatted(number.equals("at") ? "size" : number);
      case 5 ->
          "{'percentiles': {'field': 'size', 'missing': 0, 'hdr': {'number_of_significant_value_digits': 1}}}";
      default ->
          "{'%s': {'field': '%s'}}"
              .formatted(pick("avg", "max", "stats", "extended_stats", "value_count"), number);
    };
  }

  private String list(int depth) {
    String cut =
        "'size': %d, 'shard_size': %d".formatted(1 + random.nextInt(6), 6 + random.nextInt(4));
    List<String> children =
        new ArrayList<>(
            random.nextBoolean() ? List.of("'in': " + aggregation(depth + 1)) : List.of());
    int kind = random.nextInt(12);
    if (kind < 2) {
      String own =
          kind == 0
              ? "'%s': {'field': 'spot', 'precision': 2, %s}"
                  .formatted(pick("geohash_grid", "geotile_grid"), cut)
              : "'rare_terms': {'field': 'tags', 'max_doc_count': 2}";
      return "{" + own + (kind == 0 ? inside(children) : "") + "}";
    }
    String order =
        pick(
            "",
            "",
            "",
            "{'_count': 'asc'}",
            "{'_key': 'desc'}",
            "{'m': 'desc'}",
            "[{'_count': 'desc'}, {'m': 'asc'}]");
    boolean isPiped = random.nextInt(5) == 0;
    String field = term();
    if (order.contains("'m'") || isPiped) {
      children.add(
          "'m': "
              + (depth == 0 && random.nextInt(3) == 0
                  ? "{'cardinality': {'field': 'user', 'precision_threshold': 5}}"
                  : "{'%s': {'field': 'size'}}".formatted(pick("sum", "max", "avg"))));
    }
    if (isPiped) {
      children.add(
          "'p': "
              + pick(
                  "{'bucket_selector': {'buckets_path': {'m': 'm', 'n': '_count'}, 'script': 'params.n % 3 > 0'}}",
                  "{'bucket_script': {'buckets_path': {'m': 'm', 'n': '_count'}, 'script': 'params.m / params.n'}}",
                  "{'bucket_sort': {'sort': [{'m': 'desc'}], 'size': 2}}"));
    }
    String options =
        cut
            + (order.isEmpty() ? "" : ", 'order': " + order)
            + pick(
                "",
                "",
                "",
                "",
                ", 'min_doc_count': 4",
                ", 'min_doc_count': 3, 'shard_min_doc_count': 2");
    if (kind < 4) {
      return "{'multi_terms': {'terms': [{'field': '%s'}, {'field': '%s'}], %s}%s}"
          .formatted(
              pick("page", "client", "size", "tags"),
              pick("ok", "score", "hops"),
              options,
              inside(children));
    }
    String extra =
        field.equals("page")
            ? pick(
                "",
                ", 'missing': 'none'",
                ", 'exclude': '/1.*'",
                ", 'exclude': ['/0', 'é0']",
                ", 'include': {'partition': 1, 'num_partitions': 3}")
            : "";
    if (field.equals("tags") && !options.contains("min_doc_count")) {
      extra = pick("", ", 'min_doc_count': 0", ", 'min_doc_count': 0, 'include': 't19.'");
    }
    return "{'terms': {'field': '%s', %s%s}%s}".formatted(field, options, extra, inside(children));
  }

  private String container(int depth) {
    List<String> child = List.of("'in': " + aggregation(depth + 1));
    return switch (random.nextInt(depth == 0 ? 10 : 8)) {
      case 0 ->
          "{'date_histogram': {'field': 'at', 'calendar_interval': 'day', 'time_zone': 'Asia/Kolkata'}%s}"
              .formatted(inside(child));
      case 1 ->
          "{'date_histogram': {'field': 'at', 'fixed_interval': '3d'}, 'aggs': {'u': {'cardinality': {'field': 'user', 'precision_threshold': 20}}, 'd': {%s, 'buckets_path': 'u'}}}}"
              .formatted(
                  pick(
                      "'derivative': {'unit': 'day'",
                      "'derivative': {'format': '0'",
                      "'cumulative_sum': {'format': '0'",
                      "'serial_diff': {'lag': 1"));
      case 2 ->
          "{'histogram': {'field': '%s}%s}"
              .formatted(
                  pick(
                      "size', 'interval': 900",
                      "hops', 'interval': 200",
                      "score', 'interval': 7.3, 'min_doc_count': 90"),
                  inside(child));
      case 3 ->
          "{'range': {'field': 'ratio', 'keyed': %s, 'ranges': [{'to': 0.1}, {'from': 0, 'to': 9}, {'from': 1e30}]}%s}"
              .formatted(random.nextBoolean(), inside(child));
      case 4 ->
          "{'filters': {'other_bucket': true, 'filters': %s}%s}"
              .formatted(
                  pick(
                      "{'x': {'term': {'ok': true}}}",
                      "[{'term': {'tags': 't1'}}, {'term': {'ok': false}}]"),
                  inside(child));
      case 5 ->
          "{'%s%s}"
              .formatted(
                  pick("filter': {'range': {'size': {'lt': 900}}}", "missing': {'field': 'page'}"),
                  inside(child));
      case 6 ->
          "{'nested': {'path': 'items'}, 'aggs': {'s': {'terms': {'field': 'items.sku', 'size': 3, 'shard_size': 3}, 'aggs': {'c': {'percentiles': {'field': 'items.count', 'percents': [50]}}, 'up': {'reverse_nested': {}, 'aggs': {'in': %s}}}}}}"
              .formatted(metric());
      case 7 ->
          "{'filter': {'match_all': {}}, 'aggs': {'t': {'terms': {'field': 'page', 'size': 4, 'shard_size': 4}, 'aggs': {'m': {'avg': {'field': 'size'}}}}, 'best': {'max_bucket': {'buckets_path': 't>m'}}}}"
              .replace(
                  "max_bucket",
                  pick("max", "sum", "stats", "extended_stats", "percentiles") + "_bucket");
      case 8 ->
          "{'composite': {'size': 5, 'sources': [{'d': {'date_histogram': {'field': 'at', 'calendar_interval': 'week'}}}, {'o': {'terms': {'field': 'ok', 'missing_bucket': true}}}]}%s}"
              .formatted(inside(child));
      default -> "{'global': {}%s}".formatted(inside(child));
    };
  }

  private static String inside(List<String> children) {
    return children.isEmpty() ? "" : ", 'aggs': {" + String.join(", ", children) + "}";
  }

  private String term() {
    return pick(
        "page", "page", "user", "tags", "size", "score", "price", "huge", "ok", "client", "month",
        "hops");
  }

  private int skewed(int values) {
    return (int) (Math.pow(random.nextDouble(), 3) * values);
  }

  private String pick(String... choices) {
    return choices[random.nextInt(choices.length)];
  }
}
