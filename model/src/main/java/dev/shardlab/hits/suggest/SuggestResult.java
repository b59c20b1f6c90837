package dev.shardlab.hits.suggest;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.json.Json;
import java.util.List;
import java.util.stream.IntStream;

/** The answer to one suggestion. */
public record SuggestResult(String name, String type, List<SuggestEntry> entries) {
  /** Each shard has a list of entries for each of the suggestions. */
  public static List<SuggestResult> reduce(
      List<Suggestion> asked, List<List<List<SuggestEntry>>> shards) {
    return IntStream.range(0, shards.isEmpty() ? 0 : asked.size())
        .mapToObj(
            place -> {
              Suggestion suggestion = asked.get(place);
              return new SuggestResult(
                  suggestion.name(),
                  suggestion.suggester().type(),
                  suggestion.reduce(shards.stream().map(shard -> shard.get(place)).toList()));
            })
        .toList();
  }

  /** A response's {@code suggest} object. */
  public static ObjectNode toJson(List<SuggestResult> results, boolean typedKeys) {
    ObjectNode json = Json.object();
    for (SuggestResult result : results) {
      json.putArray(typedKeys ? result.type + "#" + result.name : result.name)
          .addAll(result.entries.stream().map(SuggestEntry::toJson).toList());
    }
    return json;
  }
}
