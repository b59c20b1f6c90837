package dev.shardlab.rest;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shardlab.cluster.Cluster;
import dev.shardlab.engine.Engine;
import dev.shardlab.engine.EngineException;
import dev.shardlab.engine.RestTraits;
import dev.shardlab.json.Json;
import dev.shardlab.script.StoredScripts;
import java.time.InstantSource;
import java.util.List;
import java.util.Set;

/** The REST API of a cluster, with no socket. Safe for many threads. */
public final class RestApi {
  /** A scheduled request is read once, long before it is sent. */
  private static final InstantSource NO_TIME =
      () -> {
        throw EngineException.unsupported("date math in the index name of a scheduled request");
      };

  private final Engine engine;
  private final InstantSource clock;
  private final Router router = new Router();

  public RestApi(Cluster cluster) {
    engine = cluster.options().engine();
    clock = cluster.options().clock();
    new SearchHandlers(cluster).register(router);
    new PointInTimeHandlers(cluster).register(router);
    new BulkHandler(cluster).register(router);
    new DocumentHandlers(cluster).register(router);
    new GetHandlers(cluster).register(router);
    Tasks tasks = new Tasks(cluster);
    new ReindexHandlers(cluster, tasks).register(router);
    new TaskHandlers(cluster, tasks).register(router);
    new CheckpointHandlers(cluster, tasks).register(router);
    new PipelineHandlers(cluster).register(router);
    new DataStreamHandlers(cluster).register(router);
    new ResolveIndexHandler(cluster).register(router);
    new SearchTemplateHandlers(cluster).register(router);
    new IndexHandlers(cluster).register(router);
    new OpenCloseHandlers(cluster).register(router);
    new RolloverHandler(cluster).register(router);
    new MaintenanceHandlers(cluster).register(router);
    new ClusterHandlers(cluster).register(router);
    new MultiSearchHandler(cluster).register(router);
    new AliasHandlers(cluster).register(router);
    TemplateHandlers.registerAll(cluster, router);
    new SimulateTemplateHandlers(cluster).register(router);
    new AbsentResourceHandlers(engine).register(router);
    new ScriptHandlers(cluster).register(router);
    new FieldCapsHandler(cluster).register(router);
    new SearchShardsHandler(cluster).register(router);
    new ValidateHandler(cluster).register(router);
    new ExplainHandler(cluster).register(router);
    new TermVectorsHandlers(cluster).register(router);
    new AnalyzeHandler(cluster).register(router);
    new StatsHandlers(cluster).register(router);
    new CacheHandler(cluster).register(router);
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
    return handle(method, target, body, Caller.inProcess());
  }

  /** The same for a server, whose client may disconnect. */
  public RestResponse handle(String method, String target, byte[] body, Caller caller) {
    ResponseRenderer renderer = ResponseRenderer.PLAIN;
    try {
      RequestTarget address = RequestTarget.parse(target);
      List<String> words = address.words();
      Router.Route route = router.find(method, words);
      if (route == null) {
        return renderer.render(noRoute(method, target, words));
      }
      RestRequest request = address.request(method, route, body, caller, clock);
      renderer = new ResponseRenderer(request.flag("pretty", false), request.list("filter_path"));
      route.parameters().check(address.path(), request.parameters());
      request.checkTimeouts();
      if (!words.contains("_cat") && !request.string("format", "json").equals("json")) {
        throw EngineException.unsupported("the format [" + request.string("format") + "]");
      }
      RestResponse response = renderer.render(route.handler().apply(request));
      return method.equals("HEAD") ? withoutBody(response) : response;
    } catch (RuntimeException | Error e) {
      RestResponse response = renderer.unfiltered().render(ErrorResponses.answer(e));
      return method.equals("HEAD") ? withoutBody(response) : response;
    }
  }

  /**
   * Reads a search, a write or a refresh without sending it. No modelled time passes.
   *
   * @throws EngineException for any other request, and for one that is malformed
   */
  public PreparedRequest prepare(String method, String target, String body, StoredScripts scripts) {
    RequestTarget address = RequestTarget.parse(target);
    Router.Route route = router.find(method, address.words());
    if (route == null) {
      throw EngineException.illegalArgument(
          "no handler found for uri [" + target + "] and method [" + method + "]");
    }
    RestRequest request =
        address.request(method, route, body.getBytes(UTF_8), Caller.inProcess(), NO_TIME);
    route.parameters().check(address.path(), request.parameters());
    return new RequestPreparer(engine, scripts).prepare(route, request);
  }

  private static RestResponse withoutBody(RestResponse response) {
    return new RestResponse(response.status(), response.contentType(), new byte[0]);
  }

  private Answer noRoute(String method, String target, List<String> words) {
    Set<String> allowed = router.methodsOf(words);
    UnsupportedApis.refuse(words, !allowed.isEmpty());
    String uri =
        allowed.isEmpty() && engine.has(RestTraits.NO_HANDLER_OMITS_QUERY)
            ? target.split("\\?", 2)[0]
            : target;
    String what = " for uri [" + uri + "] and method [" + method + "]";
    return allowed.isEmpty()
        ? Answer.of(400, Json.object().put("error", "no handler found" + what))
        : ErrorResponses.plain(405, "Incorrect HTTP method" + what + ", allowed: " + allowed);
  }
}
