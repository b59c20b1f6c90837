package dev.shardlab.workload;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.console.ConsoleRequest;
import dev.shardlab.console.ConsoleScript;
import dev.shardlab.input.Place;
import dev.shardlab.input.generate.Generator;
import dev.shardlab.rest.PreparedRequest;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;

/**
 * The requests of a Console script, all at once, as a dashboard sends them.
 *
 * @param draws gives the values of the script's {@code ${name}}, drawn again for each arrival
 */
public record ScriptedRequests(String script, Place start, Path directory, Generator draws)
    implements Client.Content {
  /** The script with fresh values. */
  public List<ConsoleRequest> draw(SplittableRandom random) {
    String text = script;
    for (Map.Entry<String, JsonNode> drawn : draws.next(random, 0).properties()) {
      text = text.replace("${" + drawn.getKey() + "}", drawn.getValue().asText());
    }
    return ConsoleScript.parse(text, start, directory);
  }

  @Override
  public List<PreparedRequest> requests(Client.Arrival arrival) {
    return draw(arrival.random()).stream()
        .map(
            request ->
                arrival.read(request.place(), request.method(), request.target(), request.body()))
        .toList();
  }
}
