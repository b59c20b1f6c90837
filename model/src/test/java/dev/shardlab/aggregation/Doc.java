package dev.shardlab.aggregation;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.json.Json;
import java.time.Instant;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * A document of the contract test, as plain Java for naive implementations to read.
 *
 * @param group a keyword with three values, always there
 * @param kind a keyword, or null
 * @param tags keywords: none, or several, perhaps repeated
 * @param count a small long, or null
 * @param sizes longs far apart: none, or several, perhaps repeated
 * @param price a double, always there
 * @param at a date in the first 90 days of 2026, in milliseconds
 * @param ip an IPv4 address in 10.0.0.0/22
 * @param lat with {@code lon}, the geo_point {@code place}
 * @param items nested objects
 */
public record Doc(
    int id,
    String group,
    String kind,
    List<String> tags,
    Long count,
    List<Long> sizes,
    double price,
    long at,
    boolean flag,
    String ip,
    double lat,
    double lon,
    List<Item> items) {
  public record Item(String name, long amount) {}

  static final String MAPPING =
      """
      {"properties": {
        "id": {"type": "integer"}, "group": {"type": "keyword"}, "kind": {"type": "keyword"},
        "tags": {"type": "keyword"}, "count": {"type": "long"}, "sizes": {"type": "long"},
        "price": {"type": "double"}, "at": {"type": "date"}, "flag": {"type": "boolean"},
        "ip": {"type": "ip"}, "place": {"type": "geo_point"},
        "items": {"type": "nested", "properties": {"name": {"type": "keyword"}, "amount": {"type": "long"}}}}}
      """;

  private static final long FIRST_DAY = Instant.parse("2026-01-01T00:00:00Z").toEpochMilli();

  private static final long DAY = 86_400_000;

  /** In a large layout, each block of documents lies within one hour, and none has nested ones. */
  static Doc random(int id, Random random, boolean isLarge) {
    return new Doc(
        id,
        "g" + random.nextInt(3),
        random.nextInt(5) == 0 ? null : "k" + random.nextInt(1 + random.nextInt(30)),
        some(random, () -> "t" + random.nextInt(8)),
        random.nextInt(4) == 0 ? null : Long.valueOf(random.nextInt(40) - 10),
        some(random, () -> (random.nextInt(12) - 3) * 1_000_003L),
        random.nextInt(-2_000, 10_000) / 100.0,
        FIRST_DAY
            + (isLarge
                ? id / RowBlock.SIZE * 30L * DAY + random.nextLong(DAY / 24)
                : random.nextLong(90 * DAY)),
        random.nextBoolean(),
        "10.0." + random.nextInt(4) + "." + random.nextInt(16),
        random.nextDouble(-80, 80),
        random.nextDouble(-179, 179),
        !isLarge
            ? some(random, () -> new Item("n" + random.nextInt(4), random.nextInt(100)))
            : List.of());
  }

  String toJson() {
    ObjectNode json = Json.mapper().valueToTree(this);
    json.remove(List.of("lat", "lon"));
    json.putObject("place").put("lat", lat).put("lon", lon);
    return json.toString();
  }

  private static <T> List<T> some(Random random, Supplier<T> value) {
    return Stream.generate(value).limit(random.nextInt(4)).toList();
  }
}
