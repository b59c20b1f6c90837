package dev.shardlab.bench.race;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.bench.support.Benchmarks;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** The requests of a race, from {@code requests.yaml}, over the indices of {@code indices.yaml}. */
record RaceWorkload(List<RaceSearch> searches) {
  /**
   * @param documents the size of the largest index, which the others follow
   */
  static RaceWorkload of(String prefix, int documents) {
    JsonNode indices = Benchmarks.yaml(RaceWorkload.class, "indices.yaml");
    List<RaceSearch> searches = new ArrayList<>();
    Benchmarks.yaml(RaceWorkload.class, "requests.yaml")
        .forEachEntry(
            (group, requests) ->
                requests.forEachEntry(
                    (name, request) -> {
                      String index = request.path("index").asText("logs");
                      RaceIndex target =
                          RaceIndex.of(index, indices.required(index), prefix, documents);
                      searches.add(RaceSearch.of(group, name, target, request));
                    }));
    return new RaceWorkload(searches);
  }

  /**
   * The requests that these find in their names, of the form {@code group/request}, and their
   * indices'.
   */
  RaceWorkload only(Pattern name, Pattern index) {
    List<RaceSearch> found =
        searches.stream()
            .filter(search -> name.matcher(search.label()).find())
            .filter(search -> index.matcher(search.index().name()).find())
            .toList();
    if (found.isEmpty()) {
      throw new IllegalArgumentException(
          "no request's name matches [" + name + "] on an index that matches [" + index + "]");
    }
    return new RaceWorkload(found);
  }

  /** Only those that a request reads. */
  List<RaceIndex> indices() {
    return searches.stream().map(RaceSearch::index).distinct().toList();
  }
}
