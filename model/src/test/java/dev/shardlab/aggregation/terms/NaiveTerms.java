package dev.shardlab.aggregation.terms;

import dev.shardlab.aggregation.Doc;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/** Grouping by term with maps and lists. */
final class NaiveTerms {
  record Group(Object key, List<Doc> docs) {
    Map<String, Object> bucket() {
      return Map.of("key", key, "doc_count", docs.size());
    }
  }

  static final Comparator<Group> MOST_FIRST =
      Comparator.comparingInt(group -> -group.docs().size());

  private NaiveTerms() {}

  /** In order of key. */
  static <K extends Comparable<K>> List<Group> groups(
      List<Doc> docs, Function<Doc, Collection<K>> terms) {
    Map<K, List<Doc>> byTerm = new TreeMap<>();
    for (Doc doc : docs) {
      terms.apply(doc).stream()
          .distinct()
          .forEach(term -> byTerm.computeIfAbsent(term, any -> new ArrayList<>()).add(doc));
    }
    return byTerm.entrySet().stream()
        .map(entry -> new Group(entry.getKey(), entry.getValue()))
        .toList();
  }

  static <K> List<K> optional(K value) {
    return Stream.ofNullable(value).toList();
  }

  static Map<String, Object> top(List<Group> groups, Comparator<Group> order, int size) {
    List<Group> ranked = groups.stream().sorted(order).toList();
    return Map.of(
        "doc_count_error_upper_bound", 0,
        "sum_other_doc_count",
            ranked.stream().skip(size).mapToInt(group -> group.docs().size()).sum(),
        "buckets", ranked.stream().limit(size).map(Group::bucket).toList());
  }
}
