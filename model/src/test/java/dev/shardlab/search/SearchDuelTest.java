package dev.shardlab.search;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.engine.Engine;
import dev.shardlab.fielddata.Shortcut;
import dev.shardlab.fielddata.Shortcuts;
import dev.shardlab.json.Json;
import dev.shardlab.mapping.Mapping;
import dev.shardlab.segment.ShardStore;
import dev.shardlab.segment.Snapshot;
import dev.shardlab.segment.TestShards;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Random filters and sorts over shards with several segments and deletions, against plain Java. */
@ParameterizedClass(name = "shortcuts forced, and not off: {0}")
@ValueSource(booleans = {false, true})
class SearchDuelTest {
  private static final String MAPPING =
      """
      {"properties": {"id": {"type": "long"}, "spans": {"type": "long"}, "size": {"type": "long"}, "tags": {"type": "keyword"},
        "words": {"type": "text"}, "parts": {"type": "nested", "properties": {"weight": {"type": "long"}}}}}
      """;
  private static final int SHARDS = 3;

  record Part(int weight) {}

  record Item(
      int id,
      List<Integer> spans,
      Integer size,
      List<String> tags,
      String words,
      List<Part> parts) {}

  private record Filter(String json, Predicate<Item> naive) {}

  private final Random random = new Random(1);
  private final List<Item> items = new ArrayList<>();
  private final Set<Shortcut> taken = EnumSet.noneOf(Shortcut.class);
  private final boolean forced;
  private final TestSearch search;

  SearchDuelTest(boolean forced) {
    this.forced = forced;
    this.search =
        new TestSearch(
            Engine.ES7,
            IntStream.range(0, SHARDS).mapToObj(this::shard).toList(),
            new Shortcuts(forced ? Set.of() : Shortcuts.OFF.off(), true, taken::add));
  }

  @Test
  void filters_scoredOrNot_matchWhatPlainJavaMatches() {
    for (int trial = 0; trial < 150; trial++) {
      Filter filter = filter(3);
      String body =
          "{'size': 1000, '_source': false, 'sort': 'id', 'track_scores': %s, 'query': %s}"
              .formatted(trial % 2 == 0, filter.json());
      assertThat(search.ids(body))
          .as(body)
          .isEqualTo(
              ids(items.stream().filter(filter.naive()).sorted(Comparator.comparingInt(Item::id))));
    }
    assertThat(taken)
        .isEqualTo(
            forced
                ? Set.of(
                    Shortcut.INVERTED_INDEX,
                    Shortcut.BLOCK_RANGE_FILTER,
                    Shortcut.BLOCK_SORT,
                    Shortcut.UNPACKED_POSTINGS)
                : Set.of());
  }

  @Test
  void searchAfter_walksTheWholeOrderOnce() {
    String body = "{'size': 17, 'sort': [{'tags': 'desc'}, {'size': {'missing': '_first'}}, 'id']}";
    ObjectNode request = (ObjectNode) TestSearch.json(body);
    List<String> seen = new ArrayList<>();
    for (JsonNode hits = search.answer(request).at("/hits/hits");
        !hits.isEmpty();
        hits = search.answer(request).at("/hits/hits")) {
      hits.forEach(hit -> seen.add(hit.get("_id").asText()));
      request.set("search_after", hits.get(hits.size() - 1).get("sort"));
    }
    Comparator<Item> order =
        Comparator.comparing(
                (Item item) -> item.tags().stream().max(Comparator.naturalOrder()).orElse(null),
                Comparator.nullsLast(Comparator.<String>reverseOrder()))
            .thenComparing(Item::size, Comparator.nullsFirst(Comparator.naturalOrder()))
            .thenComparing(Item::id);
    assertThat(seen).isEqualTo(ids(items.stream().sorted(order)));
  }

  @ParameterizedTest
  @ValueSource(strings = {"_doc", "_score", "size"})
  void scroll_returnsTheSameOrderAsOneLargePage_despiteTies(String key) {
    String rest = ", 'sort': '" + key + "', 'query': {'exists': {'field': 'tags'}}}";
    List<String> seen = new ArrayList<>();
    TestSearch.Page page = search.run(search.parse("{'size': 7" + rest).scrolling());
    for (; !page.ids().isEmpty(); page = search.run(page.ranking().nextPage())) {
      seen.addAll(page.ids());
    }
    assertThat(seen)
        .isEqualTo(search.ids("{'size': 1000" + rest))
        .containsExactlyInAnyOrderElementsOf(
            ids(items.stream().filter(item -> !item.tags().isEmpty())));
  }

  @Test
  void collapse_keepsTheFirstOfEachGroupAcrossShards() {
    Set<Integer> groups = new HashSet<>();
    Stream<Item> heads =
        items.stream()
            .sorted(Comparator.comparingInt(item -> -item.id()))
            .filter(item -> groups.add(item.size()));
    assertThat(search.ids("{'size': 8, 'sort': {'id': 'desc'}, 'collapse': {'field': 'size'}}"))
        .isEqualTo(ids(heads.limit(8)));
  }

  private Snapshot shard(int number) {
    Mapping mapping = TestShards.mapping(Engine.ES7, "{}", MAPPING);
    ShardStore store = new ShardStore("test", number, mapping, InstantSource.fixed(Instant.EPOCH));
    for (int id = number; id < 300; id += SHARDS) {
      if (random.nextInt(6) == 0) {
        write(store, item(id));
        store.refresh();
      }
      Item item = item(id);
      items.add(item);
      write(store, item);
    }
    return store.refresh();
  }

  private Item item(int id) {
    return new Item(
        id,
        random.ints(random.nextInt(4), 0, 2_000_000).boxed().toList(),
        random.nextInt(5) == 0 ? null : random.nextInt(20),
        Stream.generate(this::word).limit(random.nextInt(3)).toList(),
        word() + " " + word(),
        Stream.generate(() -> new Part(random.nextInt(5))).limit(random.nextInt(3)).toList());
  }

  private String word() {
    return "w" + random.nextInt(12);
  }

  private Filter filter(int depth) {
    String word = word();
    int number = random.nextInt(20);
    return switch (random.nextInt(depth > 0 ? 11 : 8)) {
      case 0 ->
          new Filter("{'term': {'tags': '" + word + "'}}", item -> item.tags().contains(word));
      case 1 ->
          new Filter(
              "{'prefix': {'tags': '" + word + "'}}",
              item -> item.tags().stream().anyMatch(tag -> tag.startsWith(word)));
      case 2 ->
          new Filter(
              "{'range': {'tags': {'gt': '" + word + "'}}}",
              item -> item.tags().stream().anyMatch(tag -> tag.compareTo(word) > 0));
      case 3 ->
          new Filter(
              "{'range': {'size': {'lt': " + number + ".5}}}",
              item -> item.size() != null && item.size() <= number);
      case 4 ->
          new Filter(
              "{'terms': {'size': [3, " + number + "]}}",
              item -> item.size() != null && (item.size() == 3 || item.size() == number));
      case 5 ->
          new Filter(
              "{'match': {'words': '" + word + "'}}",
              item -> List.of(item.words().split(" ")).contains(word));
      case 6 ->
          new Filter(
              "{'nested': {'path': 'parts', 'query': {'bool': {'must_not': {'term': {'parts.weight': "
                  + number % 5
                  + "}}}}}}",
              item -> item.parts().stream().anyMatch(part -> part.weight() != number % 5));
      case 7 ->
          new Filter(
              "{'range': {'spans': {'gte': " + number * 100_000 + "}}}",
              item -> item.spans().stream().anyMatch(span -> span >= number * 100_000));
      default -> bool(depth - 1);
    };
  }

  private Filter bool(int depth) {
    List<Filter> must = filters(depth, 2);
    List<Filter> mustNot = filters(depth, 2);
    List<Filter> should = filters(depth, 4);
    int minimum = random.nextInt(should.size() + 1);
    int needed = must.isEmpty() && !should.isEmpty() ? Math.max(1, minimum) : minimum;
    return new Filter(
        "{'bool': {'%s': %s, 'must_not': %s, 'should': %s, 'minimum_should_match': %d}}"
            .formatted(
                random.nextBoolean() ? "must" : "filter",
                json(must),
                json(mustNot),
                json(should),
                minimum),
        item ->
            passing(must, item) == must.size()
                && passing(mustNot, item) == 0
                && passing(should, item) >= needed);
  }

  private List<Filter> filters(int depth, int bound) {
    return Stream.generate(() -> filter(depth)).limit(random.nextInt(bound)).toList();
  }

  private static long passing(List<Filter> filters, Item item) {
    return filters.stream().filter(filter -> filter.naive().test(item)).count();
  }

  private static List<String> json(List<Filter> filters) {
    return filters.stream().map(Filter::json).toList();
  }

  private static void write(ShardStore store, Item item) {
    TestShards.index(
        store, Integer.toString(item.id()), Json.mapper().valueToTree(item).toString());
  }

  private static List<String> ids(Stream<Item> items) {
    return items.map(item -> Integer.toString(item.id())).toList();
  }
}
