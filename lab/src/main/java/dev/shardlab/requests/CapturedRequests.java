package dev.shardlab.requests;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.console.ConsoleRequest;
import dev.shardlab.dashboard.ExportFile;
import dev.shardlab.dashboard.ExportValue;
import dev.shardlab.dashboard.Panel;
import dev.shardlab.dashboard.PanelSearch;
import dev.shardlab.dashboard.PanelSource;
import dev.shardlab.dashboard.Recurrence;
import dev.shardlab.dashboard.Viewer;
import dev.shardlab.dashboard.grafana.GrafanaDashboard;
import dev.shardlab.dashboard.kibana.SavedObjects;
import dev.shardlab.engine.EngineException;
import dev.shardlab.input.InputException;
import dev.shardlab.input.Place;
import dev.shardlab.input.Snippet;
import dev.shardlab.rest.RequestTarget;
import dev.shardlab.search.SearchRequest;
import dev.shardlab.text.Words;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The searches in HTTP requests, whether they went to an engine or to a tool's own server. */
final class CapturedRequests implements PanelSource {
  /** The parameters that change an answer, and that a body cannot hold. */
  private static final Pattern CHANGES_THE_SHARDS_WORK =
      Pattern.compile(
          "(routing|batched_reduce_size|terms_reduce)=.*|search_type=dfs.*|preference=_shards.*");

  /** A request that becomes searches once the viewer is known. */
  private record Request(
      String title,
      String kind,
      Place place,
      long millis,
      BiConsumer<Viewer, Panel.Builder> derive) {}

  private final String file;
  private final List<Request> requests = new ArrayList<>();

  /** When the request that is being added was sent; null unless the file is a log. */
  private @Nullable Long sentMillis;

  private int others;

  CapturedRequests(String file) {
    this.file = file;
  }

  /** Makes this a log, whose requests are grouped by shape. */
  void sentAt(long millis) {
    sentMillis = millis;
  }

  @Override
  public List<Panel> panels(Viewer viewer) {
    RequestShapes shapes = new RequestShapes(file);
    List<Panel> panels = new ArrayList<>();
    for (Request request : requests) {
      Panel.Builder builder = new Panel.Builder();
      builder.attempt(() -> request.derive().accept(viewer, builder));
      Panel panel =
          builder.build(file, request.title(), request.kind(), request.place(), Recurrence.UNKNOWN);
      if (sentMillis == null) {
        panels.add(panel);
      } else {
        shapes.add(panel, request.title(), request.millis(), "");
      }
    }
    return sentMillis == null ? panels : shapes.panels();
  }

  @Override
  public List<String> notes() {
    return others == 0 || sentMillis != null
        ? List.of()
        : List.of(file + ": passed over " + Words.count(others, "request") + " without a search.");
  }

  /**
   * @param address of which only the index and the search's own parameters are kept
   * @param bodies several for {@code _msearch}
   */
  void addHttp(String title, String address, List<Snippet> bodies, Place place) {
    RequestTarget target = parse(address, place);
    List<String> words = target.words();
    if (target.path().endsWith("/api/console/proxy") && target.parameters().containsKey("path")) {
      addHttp(title, target.parameters().getOrDefault("path", ""), bodies, place);
      return;
    }
    int endpoint =
        IntStream.range(0, words.size())
            .filter(i -> words.get(i).matches("_(async_|m)?search"))
            .findFirst()
            .orElse(-1);
    String index =
        endpoint < 1
                || target.path().contains("/api/")
                || words.get(endpoint - 1).matches("elasticsearch|internal")
            ? ""
            : indexAmong(words.subList(0, endpoint));
    boolean isLast = endpoint >= 0 && endpoint == words.size() - 1;
    if (bodies.size() == 1 && !isSearch(bodies.get(0).node()) && addWrapped(title, bodies.get(0))) {
      return;
    }
    if (isLast && words.get(endpoint).equals("_msearch")) {
      addMultiSearch(title, index, bodies);
    } else if (isLast || (bodies.size() == 1 && isSearch(bodies.get(0).node()))) {
      Map<String, String> parameters = new HashMap<>(target.parameters());
      if (isLast && words.get(endpoint).equals("_async_search")) {
        parameters.remove(
            "batched_reduce_size"); // Kibana always sends 64, which few searches pass.
      }
      (bodies.isEmpty() ? List.of(Snippet.json("{}", place)) : bodies)
          .forEach(body -> add(title, index, parameters, body, place));
    } else {
      others++;
    }
  }

  /** Looks for requests in what a tool or its inspector wraps them in, and says if it found any. */
  boolean addWrapped(String outerTitle, Snippet wrapper) {
    JsonNode json = wrapper.node();
    String title = titleIn(json.at("/options/executionContext"), outerTitle);
    ExportValue request = ExportValue.detached(json, wrapper.place());
    String address = request.at("url").or(request.at("path")).text();
    Snippet body = wrapper.child(json.has("data") ? "data" : "body");
    if (json.has("at") && !address.isEmpty()) {
      sentAt(
          json.path("at").isNumber()
              ? json.path("at").asLong()
              : TimeValues.millisOf(json.path("at").asText()));
    }
    if (json.path("queries").isArray() && json.has("from")) {
      add(
          title,
          "Grafana",
          wrapper.place(),
          (viewer, panel) -> GrafanaDashboard.deriveQueries(request, viewer, panel));
    } else if (json.path("panels").isArray() && json.has("timerange")) {
      add(
          title,
          "TSVB",
          wrapper.place(),
          (viewer, panel) -> SavedObjects.deriveTsvb(request, viewer, panel));
    } else if (!address.isEmpty() && !body.node().isMissingNode()) {
      addHttp(title, address, bodiesIn(body), wrapper.place());
    } else if (isSearch(body.node()) || body.node().has("query")) {
      JsonNode header = json.has("header") ? json.path("header") : json;
      add(title, indexIn(header, ""), Map.of(), body, body.place());
    } else {
      // A request with an id only asks how far an earlier search has got.
      return (json.has("id") && json.has("params"))
          || children(wrapper).filter(child -> addWrapped(title, child)).toList().size() > 0;
    }
    return true;
  }

  void addBody(Snippet body) {
    add("", "", Map.of(), body, body.place());
  }

  private void add(
      String title, String index, Map<String, String> parameters, Snippet body, Place place) {
    add(
        title,
        "request",
        place,
        (viewer, panel) -> {
          parameters.forEach(
              (name, value) -> {
                if (CHANGES_THE_SHARDS_WORK.matcher(name + "=" + value).matches()) {
                  throw new InputException(
                      "a search with [" + name + "] in its URL cannot be measured");
                }
              });
          ObjectNode whole = SearchRequest.withParameters(body.node(), parameters).deepCopy();
          whole.remove("pit"); // It has expired, and its id is nobody's business.
          panel.add(TimeValues.within(viewer, PanelSearch.of(index, whole).writtenAt(body)));
        });
  }

  void addUnreadable(Place place) {
    add(
        "Unreadable requests",
        "request",
        place,
        (viewer, panel) -> panel.problem("the body is cut off, or is not JSON"));
  }

  /** The description that Kibana gives the innermost part of a page that asks for a search. */
  static String titleIn(JsonNode executionContext, String fallback) {
    String own = executionContext.path("description").asText("");
    return executionContext.isObject()
        ? titleIn(executionContext.path("child"), own.isBlank() ? fallback : own)
        : fallback;
  }

  /** The values of a body, which an inspector may show as a string. */
  static List<Snippet> bodiesIn(Snippet body) {
    if (body.node().isTextual()) {
      return new ExportFile(body.file(), body.node().asText())
          .values().stream().map(value -> body.with(value.json())).toList();
    }
    return body.node().isArray() ? children(body).toList() : List.of(body);
  }

  private void add(
      String title, String kind, Place place, BiConsumer<Viewer, Panel.Builder> derive) {
    requests.add(new Request(title, kind, place, requireNonNullElse(sentMillis, 0L), derive));
  }

  private void addMultiSearch(String title, String index, List<Snippet> lines) {
    if (lines.size() % 2 == 1) {
      throw lines
          .get(lines.size() - 1)
          .error("an _msearch body has a header before each search, but this one is left over");
    }
    for (int i = 0; i < lines.size(); i += 2) {
      JsonNode header = lines.get(i).node();
      Map<String, String> parameters = new HashMap<>();
      header.forEachEntry((name, value) -> parameters.put(name, value.asText()));
      add(title, indexIn(header, index), parameters, lines.get(i + 1), lines.get(i).place());
    }
  }

  private static boolean isSearch(JsonNode body) {
    return body.has("aggs") || body.has("aggregations");
  }

  /** Older engines had a type after the index, and a proxy may have a path before it. */
  private static String indexAmong(List<String> words) {
    String last = words.get(words.size() - 1);
    return words.size() > 1 && last.matches("_?doc") ? words.get(words.size() - 2) : last;
  }

  private static String indexIn(JsonNode header, String fallback) {
    JsonNode index = header.has("indices") ? header.path("indices") : header.path("index");
    String names =
        index.isArray()
            ? index.valueStream().map(JsonNode::asText).collect(Collectors.joining(","))
            : index.asText("");
    return names.isEmpty() ? fallback : names;
  }

  /** A response is left out, since its documents could look like anything. */
  private static Stream<Snippet> children(Snippet parent) {
    return parent.node().isArray()
        ? IntStream.range(0, parent.node().size()).mapToObj(parent::child)
        : parent
            .node()
            .propertyStream()
            .filter(
                entry -> entry.getValue().isContainerNode() && !entry.getKey().equals("response"))
            .map(entry -> parent.child(entry.getKey()));
  }

  private static RequestTarget parse(String address, Place place) {
    try {
      return RequestTarget.parse(ConsoleRequest.targetOf(address, false));
    } catch (EngineException e) {
      throw place.error("the address of this request cannot be decoded");
    }
  }
}
