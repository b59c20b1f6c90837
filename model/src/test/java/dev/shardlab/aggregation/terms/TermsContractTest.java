package dev.shardlab.aggregation.terms;

import static dev.shardlab.aggregation.terms.NaiveTerms.MOST_FIRST;
import static dev.shardlab.aggregation.terms.NaiveTerms.groups;
import static dev.shardlab.aggregation.terms.NaiveTerms.optional;
import static dev.shardlab.aggregation.terms.NaiveTerms.top;

import dev.shardlab.aggregation.AggregationContract;
import dev.shardlab.aggregation.Doc;
import dev.shardlab.aggregation.terms.NaiveTerms.Group;
import dev.shardlab.fielddata.Shortcut;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

class TermsContractTest extends AggregationContract {
  @Override
  protected Set<Shortcut> shortcuts() {
    return Set.of(
        Shortcut.SEGMENT_TERM_COUNTS,
        Shortcut.SUBTRACTED_TERM_COUNTS,
        Shortcut.TOP_TERM_DOCS,
        Shortcut.BLOCK_TERM_COUNTS,
        Shortcut.DENSE_TOP_TERMS,
        Shortcut.TERM_FILTER_WALK);
  }

  @Override
  protected List<Case> cases() {
    return List.of(
        Case.of(
            "{'terms': {'field': 'kind', 'size': 4, 'shard_size': 99}}",
            docs -> top(kinds(docs), MOST_FIRST, 4)),
        Case.of(
                "{'terms': {'field': 'kind', 'size': 3, 'shard_size': 3}}",
                docs -> top(kinds(docs), MOST_FIRST, 3))
            .truthOnly(),
        Case.of(
            "{'terms': {'field': 'tags', 'size': 3}}",
            docs -> top(groups(docs, Doc::tags), MOST_FIRST, 3)),
        Case.of(
            "{'terms': {'field': 'sizes', 'size': 5}}",
            docs -> top(groups(docs, Doc::sizes), MOST_FIRST, 5)),
        Case.of(
            "{'terms': {'field': 'price', 'size': 5, 'order': {'_key': 'desc'}}}",
            docs ->
                top(
                    groups(docs, doc -> List.of(doc.price())),
                    Comparator.comparingDouble(group -> -(double) group.key()),
                    5)),
        Case.of(
            "{'terms': {'field': 'count', 'missing': 0.5, 'shard_size': 99}}",
            docs ->
                top(
                    groups(
                        docs,
                        doc -> List.of(doc.count() == null ? 0.5 : doc.count().doubleValue())),
                    MOST_FIRST,
                    10)),
        Case.of(
            "{'terms': {'field': 'kind', 'missing': 'k1x', 'order': {'_key': 'asc'}}}",
            docs ->
                top(
                    groups(docs, doc -> List.of(Objects.requireNonNullElse(doc.kind(), "k1x"))),
                    Comparator.comparing(group -> (String) group.key()),
                    10)),
        Case.of(
            "{'terms': {'field': 'kind', 'include': 'k1.*', 'exclude': 'k1[23]', 'size': 4}}",
            docs ->
                top(
                    kinds(docs).stream()
                        .filter(group -> group.key().toString().matches("k1[^23]?"))
                        .toList(),
                    MOST_FIRST,
                    4)),
        Case.of(
            "{\"terms\": {\"script\": \"doc['group'].value + doc['flag'].value\"}}",
            docs -> top(groups(docs, doc -> List.of(doc.group() + doc.flag())), MOST_FIRST, 10)),
        Case.of(
            "{'terms': {'field': 'id', 'size': 3, 'order': {'_key': 'desc'}}, 'aggs': {'t': {'terms': {'field': 'tags'}}}}",
            TermsContractTest::tagsOfTheLastIds),
        Case.of(
            "{'multi_terms': {'terms': [{'field': 'group'}, {'field': 'tags'}], 'size': 6, 'shard_size': 99}}",
            docs ->
                pairs(
                    groups(
                        docs,
                        doc -> doc.tags().stream().map(tag -> doc.group() + "|" + tag).toList()),
                    6)),
        Case.of(
            "{\"multi_terms\": {\"terms\": [{\"script\": \"doc['group'].value\"}, {\"field\": \"flag\"}]}}",
            docs -> pairs(groups(docs, doc -> List.of(doc.group() + "|" + doc.flag())), 10)),
        Case.of(
            "{'rare_terms': {'field': 'kind', 'max_doc_count': 3}}",
            docs ->
                Map.of(
                    "buckets",
                    kinds(docs).stream()
                        .filter(group -> group.docs().size() <= 3)
                        .sorted(MOST_FIRST.reversed())
                        .map(Group::bucket)
                        .toList())));
  }

  private static List<Group> kinds(List<Doc> docs) {
    return groups(docs, doc -> optional(doc.kind()));
  }

  private static Object tagsOfTheLastIds(List<Doc> docs) {
    return Map.of(
        "buckets",
        docs.stream()
            .sorted(Comparator.comparingInt(Doc::id).reversed())
            .limit(3)
            .map(
                doc ->
                    Map.of(
                        "key", doc.id(), "t", top(groups(List.of(doc), Doc::tags), MOST_FIRST, 10)))
            .toList());
  }

  private static Object pairs(List<Group> groups, int size) {
    return Map.of(
        "buckets",
        groups.stream()
            .sorted(MOST_FIRST)
            .limit(size)
            .map(group -> Map.of("key_as_string", group.key(), "doc_count", group.docs().size()))
            .toList());
  }
}
