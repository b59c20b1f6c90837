package dev.shardlab.rest.spec;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import java.net.URLEncoder;
import java.util.Comparator;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;

/** One API of the specification, which turns named arguments into a request as the clients do. */
record Endpoint(JsonNode definition) {
  record Call(String method, String target, String body) {
    @Override
    public String toString() {
      return method + " " + target + " " + body.strip();
    }
  }

  /** The request, or nothing if a client would refuse the arguments before sending them. */
  Optional<Call> call(JsonNode arguments) {
    if (definition.at("/body/required").asBoolean() && !arguments.has("body")) {
      return Optional.empty();
    }
    return definition
        .at("/url/paths")
        .valueStream()
        .filter(
            url ->
                url.path("parts").propertyStream().allMatch(part -> arguments.has(part.getKey())))
        .max(Comparator.comparingInt(url -> url.path("parts").size()))
        .map(
            url ->
                new Call(
                    url.at("/methods/0").asText(),
                    target(url, arguments),
                    body(arguments.path("body"))));
  }

  private static String target(JsonNode url, JsonNode arguments) {
    String path = url.path("path").asText();
    StringJoiner query = new StringJoiner("&", "?", "").setEmptyValue("");
    for (Map.Entry<String, JsonNode> argument : arguments.properties()) {
      String name = argument.getKey();
      if (url.path("parts").has(name)) {
        path = path.replace("{" + name + "}", encode(argument.getValue()));
      } else if (!name.equals("body") && !name.equals("ignore")) {
        query.add(name + "=" + encode(argument.getValue()));
      }
    }
    return path + query;
  }

  private static String encode(JsonNode value) {
    String text =
        value.isArray()
            ? value.valueStream().map(JsonNode::asText).collect(joining(","))
            : value.asText();
    return URLEncoder.encode(text, UTF_8).replace("+", "%20");
  }

  private static String body(JsonNode body) {
    return body.isArray()
        ? body.valueStream().map(line -> json(line) + "\n").collect(joining())
        : json(body);
  }

  /** A body may be written in YAML, or as a string of JSON that is sent as it is. */
  private static String json(JsonNode value) {
    return value.isTextual() ? value.asText() : value.toString();
  }
}
