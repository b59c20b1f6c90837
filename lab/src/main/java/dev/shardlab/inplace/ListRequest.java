package dev.shardlab.inplace;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.aggregation.BucketOrder;
import dev.shardlab.aggregation.bucket.GeoGrid;
import dev.shardlab.aggregation.result.Bucket;
import dev.shardlab.aggregation.terms.RareTerms;
import dev.shardlab.aggregation.terms.Terms;
import dev.shardlab.analysis.Regexes;
import dev.shardlab.json.Json;
import dev.shardlab.question.Outline;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.apache.lucene.util.automaton.CharacterRunAutomaton;
import org.apache.lucene.util.automaton.Operations;
import org.apache.lucene.util.automaton.RegExp;

/**
 * What a list of terms or cells asks for, and how to ask the cluster for more of it.
 *
 * @param size how many buckets belong
 * @param options the user's, without those that cut the list
 * @param orderChildren what the order reads
 * @param filtersHere whether {@code acceptsKey} stands in for {@code include} and {@code exclude}
 */
record ListRequest(
    RequestNode node,
    String kind,
    ObjectNode options,
    int size,
    BucketOrder order,
    List<RequestNode> orderChildren,
    Predicate<String> acceptsKey,
    long fewestDocuments,
    long mostDocuments,
    boolean filtersHere) {
  private static final BucketOrder RAREST_FIRST =
      new BucketOrder(
          List.of(
              new BucketOrder.Criterion(BucketOrder.By.COUNT, List.of(), true),
              BucketOrder.KEY_ASCENDING.first()));

  static ListRequest of(RequestNode node) {
    ObjectNode options =
        node.options()
            .<ObjectNode>deepCopy()
            .remove(
                List.of(
                    "size",
                    "shard_size",
                    "min_doc_count",
                    "shard_min_doc_count",
                    "max_doc_count",
                    "show_term_doc_count_error",
                    "collect_mode"));
    if (node.step() instanceof Terms terms) {
      long least = terms.limits().minDocCount();
      List<RequestNode> read =
          node.children().stream()
              .filter(child -> terms.order().children().contains(child.name()))
              .toList();
      // Terms without documents are asked for later, where the order puts them last.
      if (least == 0 && !terms.order().isByCountDescending()) {
        options.put("min_doc_count", 0);
      }
      return new ListRequest(
          node,
          node.kind(),
          options,
          terms.limits().size(),
          terms.order(),
          read,
          key -> true,
          least,
          Long.MAX_VALUE,
          false);
    }
    if (node.step() instanceof RareTerms rare) {
      options.<ObjectNode>without("precision").putObject("order").put(Outline.BY_COUNT, "asc");
      return new ListRequest(
          node,
          "terms",
          options,
          Integer.MAX_VALUE,
          RAREST_FIRST,
          List.of(),
          key -> true,
          1,
          rare.maxDocCount(),
          false);
    }
    if (node.kind().endsWith("_grid")) {
      return new ListRequest(
          node,
          node.kind(),
          options,
          node.options().path("size").asInt(GeoGrid.DEFAULT_SIZE),
          BucketOrder.COUNT_DESCENDING,
          List.of(),
          key -> true,
          1,
          Long.MAX_VALUE,
          false);
    }
    throw new Unsettled("Shardlab does not support one of its options");
  }

  boolean isGrid() {
    return kind.endsWith("_grid");
  }

  /** False where the order reads an estimate. */
  boolean canClusterSort() {
    return orderChildren.stream().allMatch(RequestNode::isExact);
  }

  /** Whether many of the buckets that the cluster lists may be of no use. */
  boolean isSelective() {
    return filtersHere
        || fewestDocuments > 1
        || mostDocuments < Long.MAX_VALUE
        || !canClusterSort();
  }

  boolean accepts(Bucket bucket) {
    return bucket.docCount() >= fewestDocuments
        && bucket.docCount() <= mostDocuments
        && acceptsKey.test(bucket.key().toString());
  }

  /** The same terms in the order of another child, which must be exact. */
  ListRequest orderedBy(RequestNode child, int otherSize) {
    ObjectNode other = options.deepCopy();
    other.putObject("order").put(child.name(), "desc");
    BucketOrder descending =
        new BucketOrder(
            List.of(
                new BucketOrder.Criterion(BucketOrder.By.CHILD, List.of(child.name()), false),
                BucketOrder.KEY_ASCENDING.first()));
    return new ListRequest(
        node,
        kind,
        other,
        otherSize,
        descending,
        List.of(child),
        acceptsKey,
        fewestDocuments,
        mostDocuments,
        filtersHere);
  }

  /** Whether {@code include} or {@code exclude} stands in the way of partitions. */
  boolean filtersTerms() {
    return options.has("exclude")
        || (options.has("include") && !options.path("include").isObject());
  }

  /** With {@code include} and {@code exclude} applied here, and not by the cluster. */
  ListRequest filteringHere(FieldCapabilities fields) {
    if (!node.fields().stream()
            .allMatch(
                field ->
                    fields.isAlways(
                        field, ".*keyword|.*text|wildcard|" + FieldCapabilities.WHOLE_NUMBERS))
        || options.has("format")) {
      throw new Unsettled(
          "it has too many terms for one search, and partitions do not go with its include or exclude");
    }
    Predicate<String> kept =
        matcher(options.path("include"), true)
            .and(matcher(options.path("exclude"), false).negate());
    return new ListRequest(
        node,
        kind,
        options.deepCopy().remove(List.of("include", "exclude")),
        size,
        order,
        orderChildren,
        kept,
        fewestDocuments,
        mostDocuments,
        true);
  }

  /**
   * In the user's order and with the values that it reads, if the cluster can sort it; or else by
   * count.
   */
  ObjectNode listing(Partition partition, int listSize, int shardSize) {
    ObjectNode own =
        partition.addTo(options.deepCopy().put("size", listSize).put("shard_size", shardSize));
    ObjectNode definition = Json.object().set(kind, canClusterSort() ? own : own.without("order"));
    return withOrderChildren(definition);
  }

  ObjectNode withOrderChildren(ObjectNode definition) {
    if (canClusterSort()) {
      orderChildren.forEach(
          child ->
              definition.withObjectProperty("aggs").set(child.name(), child.withoutPipelines()));
    }
    return definition;
  }

  /** The buckets of such a listing, in its order. */
  List<Bucket> read(JsonNode listing) {
    Outline outline =
        new Outline(
            node.name(), kind, options, orderChildren.stream().map(RequestNode::outline).toList());
    return ResponseReader.byKey(listing).entrySet().stream()
        .map(bucket -> ResponseReader.bucket(outline, bucket.getKey(), bucket.getValue()))
        .toList();
  }

  private static Predicate<String> matcher(JsonNode rule, boolean ifAbsent) {
    if (rule.isTextual()) {
      return new CharacterRunAutomaton(
              Operations.determinize(
                  Regexes.compile(rule.asText(), RegExp.ALL),
                  Operations.DEFAULT_DETERMINIZE_WORK_LIMIT))
          ::run;
    }
    return rule.isArray()
        ? rule.valueStream().map(JsonNode::asText).collect(Collectors.toSet())::contains
        : key -> ifAbsent;
  }
}
