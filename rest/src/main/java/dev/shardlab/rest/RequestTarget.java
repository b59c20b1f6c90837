package dev.shardlab.rest;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shardlab.engine.EngineException;
import java.net.URLDecoder;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The path and query of a request, decoded. */
public record RequestTarget(String path, List<String> words, Map<String, String> parameters) {
  public static RequestTarget parse(String target) {
    int question = target.indexOf('?');
    String path = question < 0 ? target : target.substring(0, question);
    Map<String, String> parameters = parameters(question < 0 ? "" : target.substring(question + 1));
    List<String> words = Router.words(path);
    words.replaceAll(word -> decode(word.replace("+", "%2B")));
    return new RequestTarget(path, words, parameters);
  }

  RestRequest request(
      String method, Router.Route route, byte[] body, Caller caller, InstantSource clock) {
    Map<String, String> remaining = new TreeMap<>(parameters);
    byte[] content = bodyOrSource(body, remaining);
    return new RestRequest(method, route.variables(words), remaining, content, caller, clock);
  }

  /** Clients that cannot send a body with GET put it in the URL. */
  private static byte[] bodyOrSource(byte[] body, Map<String, String> parameters) {
    String source = body.length == 0 ? parameters.remove("source") : null;
    if (source == null) {
      return body;
    }
    if (parameters.remove("source_content_type") == null) {
      throw EngineException.illegalArgument(
          "source and source_content_type parameters are required");
    }
    return source.getBytes(UTF_8);
  }

  private static Map<String, String> parameters(String query) {
    Map<String, String> parameters = new TreeMap<>();
    for (String pair : query.split("&", -1)) {
      int equals = pair.indexOf('=');
      if (equals >= 0) {
        parameters.put(decode(pair.substring(0, equals)), decode(pair.substring(equals + 1)));
      } else if (!pair.isEmpty()) {
        parameters.put(decode(pair), "");
      }
    }
    return parameters;
  }

  private static String decode(String text) {
    try {
      return URLDecoder.decode(text, UTF_8);
    } catch (IllegalArgumentException e) {
      throw EngineException.illegalArgument("invalid escape sequence in [" + text + "]");
    }
  }
}
