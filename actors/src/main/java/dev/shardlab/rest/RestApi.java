package dev.shardlab.rest;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shardlab.cluster.Cluster;
import dev.shardlab.engine.Engine;
import dev.shardlab.engine.EngineException;
import dev.shardlab.json.Json;
import java.net.URLDecoder;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** The REST API of a cluster, with no socket. Safe for many threads. */
public final class RestApi {
  private final Engine engine;
  private final Router router = new Router();

  public RestApi(Cluster cluster) {
    engine = cluster.options().engine();
    new SearchHandlers(cluster).register(router);
    new BulkHandler(cluster).register(router);
    new DocumentHandlers(cluster).register(router);
    new GetHandlers(cluster).register(router);
    new ReindexHandlers(cluster).register(router);
    new IndexHandlers(cluster).register(router);
    new MaintenanceHandlers(cluster).register(router);
    new ClusterHandlers(cluster).register(router);
    new MultiSearchHandler(cluster).register(router);
    new AliasHandlers(cluster).register(router);
    TemplateHandlers.registerAll(cluster, router);
    new ScriptHandlers(cluster).register(router);
    new FieldCapsHandler(cluster).register(router);
    new ValidateHandler(cluster).register(router);
    new AnalyzeHandler(cluster).register(router);
    new StatsHandlers(cluster).register(router);
    new CatHandlers(cluster).register(router);
  }

  public Engine engine() {
    return engine;
  }

  public RestResponse handle(String method, String target, String body) {
    return handle(method, target, body.getBytes(UTF_8));
  }

  /**
   * Answers one request. A refusal is a response like any other.
   *
   * @param target the path and query, such as {@code /flights/_search?size=0}
   * @param body belongs to the cluster from now on, and must not be changed
   */
  public RestResponse handle(String method, String target, byte[] body) {
    Renderer renderer = Renderer.PLAIN;
    try {
      int question = target.indexOf('?');
      String path = question < 0 ? target : target.substring(0, question);
      Map<String, String> parameters =
          parameters(question < 0 ? "" : target.substring(question + 1));
      List<String> words = Router.words(path);
      words.replaceAll(word -> decode(word.replace("+", "%2B")));
      Router.Route route = router.find(method, words);
      if (route == null) {
        return renderer.render(noRoute(method, target, words));
      }
      byte[] content = bodyOrSource(body, parameters);
      RestRequest request = new RestRequest(method, route.variables(words), parameters, content);
      renderer = new Renderer(request.flag("pretty", false), request.list("filter_path"));
      route.refuseUnknown(path, parameters.keySet());
      request.checkTimeouts();
      if (!words.contains("_cat") && !request.string("format", "json").equals("json")) {
        throw EngineException.unsupported("the format [" + request.string("format") + "]");
      }
      RestResponse response = renderer.render(route.handler().apply(request));
      return method.equals("HEAD") ? withoutBody(response) : response;
    } catch (RuntimeException | StackOverflowError | OutOfMemoryError e) {
      RestResponse response = renderer.unfiltered().render(Errors.answer(e));
      return method.equals("HEAD") ? withoutBody(response) : response;
    }
  }

  private static RestResponse withoutBody(RestResponse response) {
    return new RestResponse(response.status(), response.contentType(), new byte[0]);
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

  private Answer noRoute(String method, String target, List<String> words) {
    Set<String> allowed = router.methodsOf(words);
    if (allowed.isEmpty()) {
      UnsupportedApis.refuse(words);
    }
    String what = " for uri [" + target + "] and method [" + method + "]";
    return allowed.isEmpty()
        ? Answer.of(400, Json.object().put("error", "no handler found" + what))
        : Errors.plain(405, "Incorrect HTTP method" + what + ", allowed: " + allowed);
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
