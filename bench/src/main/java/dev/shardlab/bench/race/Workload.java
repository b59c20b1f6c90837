package dev.shardlab.bench.race;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** The requests of a race, from {@code requests.yaml}, over the indices of {@code indices.yaml}. */
record Workload(List<Search> searches) {
  /**
   * @param documents the size of the largest index, which the others follow
   */
  static Workload of(String prefix, int documents) {
    JsonNode indices = read("indices.yaml");
    List<Search> searches = new ArrayList<>();
    read("requests.yaml")
        .forEachEntry(
            (group, requests) ->
                requests.forEachEntry(
                    (name, request) -> {
                      String index = request.path("index").asText("logs");
                      Index target = Index.of(index, indices.required(index), prefix, documents);
                      searches.add(Search.of(group, name, target, request));
                    }));
    return new Workload(searches);
  }

  /**
   * The requests that these find in their names, of the form {@code group/request}, and their
   * indices'.
   */
  Workload only(Pattern name, Pattern index) {
    List<Search> found =
        searches.stream()
            .filter(search -> name.matcher(search.label()).find())
            .filter(search -> index.matcher(search.index().name()).find())
            .toList();
    if (found.isEmpty()) {
      throw new IllegalArgumentException(
          "no request's name matches [" + name + "] on an index that matches [" + index + "]");
    }
    return new Workload(found);
  }

  /** Only those that a request reads. */
  List<Index> indices() {
    return searches.stream().map(Search::index).distinct().toList();
  }

  private static JsonNode read(String resource) {
    try (InputStream in = Workload.class.getResourceAsStream(resource)) {
      return new YAMLMapper().readTree(in);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
