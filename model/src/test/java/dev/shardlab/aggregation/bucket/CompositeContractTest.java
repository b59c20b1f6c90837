package dev.shardlab.aggregation.bucket;

import static dev.shardlab.aggregation.bucket.Naive.buckets;
import static dev.shardlab.aggregation.bucket.Naive.withSum;

import dev.shardlab.aggregation.AggregationContract;
import dev.shardlab.aggregation.Doc;
import dev.shardlab.fielddata.Shortcut;
import dev.shardlab.json.Json;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

class CompositeContractTest extends AggregationContract {
  private record Key(String kind, Double size) {}

  @Override
  protected Set<Shortcut> shortcuts() {
    return Set.of(Shortcut.SORTED_COMPOSITE);
  }

  @Override
  protected List<Case> cases() {
    Comparator<Key> order =
        Comparator.comparing(Key::kind, Comparator.nullsFirst(Comparator.<String>reverseOrder()))
            .thenComparing(Key::size, Comparator.nullsLast(Comparator.<Double>naturalOrder()));
    String sources =
        "'size': 12, 'sources': ["
            + "{'kind': {'terms': {'field': 'kind', 'order': 'desc', 'missing_bucket': true, 'missing_order': 'first'}}},"
            + "{'size': {'histogram': {'field': 'sizes', 'interval': 4e6, 'missing_bucket': true, 'missing_order': 'last'}}}]";
    Case byGroup =
        Case.of(
            withSum(
                "'composite': {'sources': [{'g': {'terms': {'field': 'group'}}}], 'after': {'g': 'g0'}}"),
            docs ->
                buckets(
                    Naive.group(docs, doc -> Stream.of(doc.group()))
                        .tailMap("g0", false)
                        .entrySet()
                        .stream()
                        .map(group -> Map.entry(Map.of("g", group.getKey()), group.getValue()))));
    Stream<Case> pages =
        Stream.of(new Key(null, -1e9), new Key(null, 4e6), new Key("k3", null), new Key("k2x", 0.0))
            .map(
                after ->
                    Case.of(
                            withSum(
                                "'composite': {"
                                    + sources
                                    + ", 'after': "
                                    + Json.mapper().valueToTree(after).toString().replace('"', '\'')
                                    + "}"),
                            docs ->
                                buckets(
                                    groups(docs, order).tailMap(after, false).entrySet().stream()
                                        .limit(12)))
                        .truthOnly()
                        .topLevelOnly());
    Stream<Case> ofDenseFields =
        Stream.of("g1", "g1x")
            .flatMap(
                group ->
                    Stream.of("asc", "desc")
                        .map(direction -> pageOfDenseFields(new Key(group, 40.0), direction)));
    return Stream.of(pages, ofDenseFields, Stream.of(byGroup.topLevelOnly()))
        .flatMap(cases -> cases)
        .toList();
  }

  /** The page ends within a later group, so rows lie before it, on it and past it. */
  private Case pageOfDenseFields(Key after, String direction) {
    Comparator<String> groups =
        direction.equals("asc") ? Comparator.naturalOrder() : Comparator.reverseOrder();
    Comparator<Key> order = Comparator.comparing(Key::kind, groups).thenComparing(Key::size);
    return Case.of(
            withSum(
                "'composite': {'size': 9, 'sources': [{'kind': {'terms': {'field': 'group', 'order': '%s'}}}, {'size': {'histogram': {'field': 'price', 'interval': 10}}}], 'after': {'kind': '%s', 'size': %s}}"
                    .formatted(direction, after.kind(), after.size())),
            docs -> {
              NavigableMap<Key, List<Doc>> all = new TreeMap<>(order);
              docs.forEach(
                  doc ->
                      all.computeIfAbsent(
                              new Key(doc.group(), Math.floor(doc.price() / 10) * 10),
                              any -> new ArrayList<>())
                          .add(doc));
              return buckets(all.tailMap(after, false).entrySet().stream().limit(9));
            })
        .topLevelOnly();
  }

  private static NavigableMap<Key, List<Doc>> groups(List<Doc> docs, Comparator<Key> order) {
    NavigableMap<Key, List<Doc>> groups = new TreeMap<>(order);
    for (Doc doc : docs) {
      Stream<Double> sizes =
          doc.sizes().isEmpty()
              ? Stream.of((Double) null)
              : doc.sizes().stream().map(size -> Math.floor(size / 4e6) * 4e6);
      sizes
          .distinct()
          .forEach(
              size ->
                  groups
                      .computeIfAbsent(new Key(doc.kind(), size), any -> new ArrayList<>())
                      .add(doc));
    }
    return groups;
  }
}
