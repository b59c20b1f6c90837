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
   * @param only finds the requests to keep, in their names of the form {@code group/request}
   * @param documents the size of the largest index, which the others follow
   */
  static Workload of(Pattern only, String prefix, int documents) {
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
    searches.removeIf(search -> !only.matcher(search.label()).find());
    if (searches.isEmpty()) {
      throw new IllegalArgumentException("no request's name matches [" + only + "]");
    }
    return new Workload(searches);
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
