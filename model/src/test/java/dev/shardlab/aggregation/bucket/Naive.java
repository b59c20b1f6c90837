package dev.shardlab.aggregation.bucket;

import dev.shardlab.aggregation.Doc;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Buckets made with maps and lists. Each holds the sum of its documents' prices. */
final class Naive {
  private Naive() {}

  /** Gives an aggregation's type and body the child that {@link #bucket} expects. */
  static String withSum(String aggregation) {
    return "{" + aggregation + ", 'aggs': {'sum': {'sum': {'field': 'price'}}}}";
  }

  static Map<String, Object> bucket(List<Doc> docs) {
    return Map.of(
        "doc_count",
        docs.size(),
        "sum",
        Map.of("value", docs.stream().mapToDouble(Doc::price).sum()));
  }

  static Map<String, Object> bucket(Object key, List<Doc> docs) {
    Map<String, Object> bucket = new HashMap<>(bucket(docs));
    bucket.put("key", key);
    return bucket;
  }

  static List<Doc> where(List<Doc> docs, Predicate<Doc> test) {
    return docs.stream().filter(test).toList();
  }

  static <K extends Comparable<K>> NavigableMap<K, List<Doc>> group(
      List<Doc> docs, Function<Doc, Stream<K>> keys) {
    NavigableMap<K, List<Doc>> groups = new TreeMap<>();
    docs.forEach(
        doc ->
            keys.apply(doc)
                .distinct()
                .forEach(key -> groups.computeIfAbsent(key, any -> new ArrayList<>()).add(doc)));
    return groups;
  }

  static <K> Map<String, Object> buckets(Stream<Map.Entry<K, List<Doc>>> groups) {
    return Map.of(
        "buckets", groups.map(group -> bucket(group.getKey(), group.getValue())).toList());
  }

  static Map<String, Object> buckets(Map<?, List<Doc>> groups) {
    return buckets(groups.entrySet().stream());
  }

  /** One bucket for each test, in order. */
  static Map<String, Object> bucketsWhere(List<Doc> docs, List<Predicate<Doc>> tests) {
    return Map.of("buckets", tests.stream().map(test -> bucket(where(docs, test))).toList());
  }
}
