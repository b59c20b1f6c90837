package dev.shardlab.bench.duel;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.shardlab.json.Json;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Draws an index from {@code index.yaml}: its mapping, its writes, and then requests to it. */
final class RandomIndex {
  private static final List<Double> DENSITIES =
      List.of(1.0, 1.0, 1.0, 1.0, 0.9, 0.9, 0.7, 0.5, 0.2, 0.03);
  private static final List<Integer> DISTINCT_VALUES = List.of(2, 6, 12, 30, 80);
  private static final List<Integer> DOCUMENTS = List.of(8, 25, 60, 60, 120, 250);
  private static final double MULTI_VALUED_FIELDS = 0.3;
  private static final double MALFORMED_VALUES = 0.0005;

  /** Few enough segments and deleted documents that a real engine seldom merges them. */
  private static final int MAX_SEGMENTS = 4;

  private static final double REWRITES = 0.08;

  private static final double TWINS = 0.25;
  private static final double TWIN_FIELDS = 0.3;
  private static final double SEARCHES_OF_BOTH = 0.8;

  /** Such an index has enough values for a sketch to err, and segments that an engine slices. */
  private static final double LARGE_INDICES = 0.08;

  private static final int LARGE_DOCUMENTS = 3_000;

  /** Nested documents make a segment large at little cost. */
  private static final String PADDING = "padding";

  private final DuelRandom random;
  private final boolean isLarge;
  private final @Nullable ObjectNode twin;
  private final Map<String, DuelField> fields = new LinkedHashMap<>();
  private final ObjectNode definition;
  private final Grammar requests;

  /** Leaves out the named fields, which the peer cannot map. */
  RandomIndex(DuelRandom random, Set<String> absent) {
    this.random = random;
    Grammar plain = new Grammar(random, List.of());
    definition = (ObjectNode) plain.rule("index");
    FieldTemplates.fields()
        .forEach(
            (path, template) -> {
              if (!absent.contains(path)) {
                addField(path, template, plain);
              }
            });
    requests = new Grammar(random, List.copyOf(fields.values()));
    isLarge = random.chance(LARGE_INDICES);
    if (isLarge) {
      definition
          .withObject("/settings")
          .put("number_of_shards", 1)
          .put("mapping.nested_objects.limit", 100_000);
      definition.withObject("/mappings/properties/" + PADDING).put("type", "nested");
    }
    twin = !isLarge && random.chance(TWINS) ? twinOf(definition, plain) : null;
  }

  /**
   * The request that creates the index, then a bulk request for each segment. So too for a twin.
   */
  List<DuelRequest> loading() {
    return Stream.concat(
            loading("", definition),
            twin == null ? Stream.empty() : loading(DuelRequest.TWIN, twin))
        .toList();
  }

  private Stream<DuelRequest> loading(String suffix, ObjectNode index) {
    List<DuelRequest> steps = new ArrayList<>(List.of(new DuelRequest("PUT", suffix, index)));
    long segments = random.between(isLarge ? 2 : 1, MAX_SEGMENTS);
    long perSegment = (isLarge ? LARGE_DOCUMENTS : random.pick(DOCUMENTS)) / segments;
    double rewrites = random.chance(0.5) ? REWRITES : 0;
    int nextId = 0;
    for (int segment = 0; segment < segments; segment++) {
      ArrayNode writes = Json.array();
      for (int i = 0; i < perSegment; i++) {
        writes.add(index(nextId++));
        if (random.chance(rewrites)) {
          writes.add(rewrite(random.between(0, nextId - 1)));
        }
      }
      if (isLarge) {
        ArrayNode padding = Json.array();
        LongStream.range(0, random.between(20_000, 70_000)).forEach(unused -> padding.addObject());
        writes.add(write("index", -1 - segment).add(Json.object().set(PADDING, padding)));
      }
      steps.add(new DuelRequest("POST", suffix + DuelRequest.BULK, writes));
    }
    return steps.stream();
  }

  /**
   * The child of a join needs a routing. Its own id leaves it on the shard where later writes look.
   */
  private ArrayNode index(long id) {
    ObjectNode document = object("");
    ArrayNode lines = write("index", id).add(document);
    if (document.findValue("parent") != null) {
      ((ObjectNode) lines.at("/0/index")).put("routing", Long.toString(id));
    }
    return lines;
  }

  private ArrayNode rewrite(long id) {
    return switch (random.pick(List.of("delete", "index", "update"))) {
      case "delete" -> write("delete", id);
      case "index" -> index(id);
      default ->
          write("update", id)
              .add(
                  Json.object()
                      .set("doc", object("").retain("tag", "level", "price", "owner", "title")));
    };
  }

  /** Some fields have another type there. */
  private ObjectNode twinOf(ObjectNode index, Grammar plain) {
    ObjectNode other = index.deepCopy();
    other.withObject("/settings").put("number_of_shards", random.between(1, 3));
    ObjectNode properties = other.withObject("/mappings/properties");
    FieldTemplates.fields()
        .forEach(
            (path, template) -> {
              if (template.has("twin") && properties.has(path) && random.chance(TWIN_FIELDS)) {
                properties.set(path, plain.expand(template.path("twin")));
              }
            });
    return other;
  }

  DuelRequest nextRequest(double mistakes) {
    JsonNode drawn = requests.rule("request");
    String endpoint = drawn.path("endpoint").asText();
    boolean ofBoth =
        twin != null
            && endpoint.matches("/_(search|count|field_caps).*")
            && random.chance(SEARCHES_OF_BOTH);
    DuelRequest request =
        new DuelRequest("GET", (ofBoth ? "*" : "") + endpoint, drawn.path("body"));
    return random.chance(mistakes)
        ? request.withBody(RequestMutator.addOne(request.body(), random))
        : request;
  }

  private void addField(String path, JsonNode template, Grammar plain) {
    if (template.has("mapping")) {
      String pointer = "/mappings/properties/" + path.replace(".", "/properties/");
      definition.withObject(pointer).setAll((ObjectNode) plain.expand(template.path("mapping")));
    }
    DuelField source = fields.get(template.path("like").asText());
    List<JsonNode> values =
        source != null
            ? source.values()
            : Stream.generate(() -> plain.expand(template.path("value")))
                .limit(random.pick(DISTINCT_VALUES))
                .toList();
    List<String> tags = List.of(template.path("tags").asText().split(" "));
    double density = source != null ? 0 : random.pick(DENSITIES);
    boolean multiValued =
        tags.contains("nested") || (!tags.contains("single") && random.chance(MULTI_VALUED_FIELDS));
    fields.put(
        path,
        new DuelField(path, tags, scopeOf(DuelField.parentOf(path)), values, density, multiValued));
  }

  private String scopeOf(String parentPath) {
    DuelField parent = fields.get(parentPath);
    if (parent == null) {
      return "";
    }
    return parent.tags().contains("nested") ? parentPath : parent.scope();
  }

  private static ArrayNode write(String action, long id) {
    ArrayNode lines = Json.array();
    lines.addObject().putObject(action).put("_id", Long.toString(id));
    return lines;
  }

  private ObjectNode object(String path) {
    ObjectNode object = Json.object();
    for (DuelField field : fields.values()) {
      if (DuelField.parentOf(field.path()).equals(path) && random.chance(field.density())) {
        object.set(
            field.name(),
            field.multiValued() && random.chance(0.7) ? several(field) : value(field));
      }
    }
    return object;
  }

  private ArrayNode several(DuelField field) {
    return Json.array()
        .addAll(Stream.generate(() -> value(field)).limit(random.between(0, 3)).toList());
  }

  private JsonNode value(DuelField field) {
    if (field.tags().contains("nested") || field.tags().contains("object")) {
      return object(field.path());
    }
    if (field.tags().contains("strict") && random.chance(MALFORMED_VALUES)) {
      return TextNode.valueOf("malformed");
    }
    boolean blank = field.density() < 1 && !field.tags().contains("single") && random.chance(0.03);
    return blank ? NullNode.getInstance() : random.pickSkewed(field.values());
  }
}
