package dev.shardlab.input.generate;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.json.Json;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;

/** Thirty days of a web server's requests: a long tail of addresses, many users, slow outliers. */
final class WebLogs implements Generator {
  private static final int DAYS = 30;
  private static final int COUNTRIES = 200;
  private static final int TAGS = 50;
  private static final List<String> METHODS = List.of("GET", "POST", "PUT", "HEAD", "DELETE");
  private static final List<Integer> STATUSES = List.of(200, 304, 404, 204, 301, 400, 500, 503);

  private final WeightedRanks countries = WeightedRanks.zipf(COUNTRIES, 1.1);
  private final WeightedRanks tags = WeightedRanks.zipf(TAGS, 1);
  private final WeightedRanks methods = WeightedRanks.weighted(72, 18, 5, 3, 2);
  private final WeightedRanks statuses = WeightedRanks.weighted(72, 9, 7, 4, 3, 3, 1.5, 0.5);
  private final long pageCount;
  private final long userCount;
  private final WeightedRanks pages;

  WebLogs(long documents) {
    pageCount = Math.min(documents / 4 + 1, WeightedRanks.MOST);
    userCount = documents / 2 + 1;
    pages = WeightedRanks.zipf(pageCount, 1.05);
  }

  @Override
  public Map<String, String> types() {
    return Generator.types(
        """
        date at
        keyword url user country method tags
        ip client
        integer status
        long bytes
        float latency
        """);
  }

  @Override
  public ObjectNode next(SplittableRandom random, double position) {
    long page = Draws.shuffled(pages.next(random), pageCount);
    long user = random.nextLong(userCount);
    long address = Draws.shuffled(user, 1 << 24);
    ObjectNode request =
        Json.object()
            .put("at", Draws.moment(position, DAYS).plusMillis(random.nextInt(5_000)).toString())
            .put("url", "/shop/" + page % 100 + "/page-" + page)
            .put("user", "user-" + user)
            .put(
                "client",
                "10." + (address >> 16) + "." + (address >> 8 & 255) + "." + (address & 255))
            .put("country", "country-" + Draws.shuffled(countries.next(random), COUNTRIES))
            .put("method", METHODS.get(methods.next(random)))
            .put("status", STATUSES.get(statuses.next(random)))
            .put("bytes", (long) Draws.logNormal(random, 3_000, 1.5))
            .put("latency", Draws.round(Draws.logNormal(random, 20, 1), 3));
    ArrayNode tagList = request.putArray("tags");
    for (int left = random.nextInt(4); left > 0; left--) {
      tagList.add("tag-" + Draws.shuffled(tags.next(random), TAGS));
    }
    return request;
  }
}
