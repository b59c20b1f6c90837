package dev.shardlab.requests;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.dashboard.ExportFile;
import dev.shardlab.dashboard.ExportValue;
import dev.shardlab.dashboard.Panel;
import dev.shardlab.dashboard.PanelSearch;
import dev.shardlab.dashboard.PanelSource;
import dev.shardlab.dashboard.Recurrence;
import dev.shardlab.dashboard.Viewer;
import dev.shardlab.engine.Engine;
import dev.shardlab.input.Place;
import dev.shardlab.json.Json;
import dev.shardlab.text.Words;
import java.io.IOException;
import java.io.Reader;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A search slow log of any version, plain or JSON, read line by line and grouped as it goes. */
final class SlowLog implements PanelSource {
  static final int LONGEST_LINE = 2_000_000;

  private static final int MOST_NAMED = 10;
  private static final String SOURCE = "source[";
  private static final Pattern DATED_LINE = Pattern.compile("\\[\\d{4}-\\d\\d-\\d\\d");
  private static final List<String> KEYS_OF_A_LOG =
      List.of("log.level", "log.logger", "component", "stream", "took_millis");
  private static final Pattern PLAIN_ENTRY = Pattern.compile("took_millis\\[\\d++], ");
  private static final Pattern INDEXING = Pattern.compile("indexing[._]slowlog|i\\.i\\.s\\.index");
  private static final Pattern SHARD = Pattern.compile("\\[([^\\[\\]\\s]{1,255})]\\[(\\d{1,5})]");
  private static final Pattern INDICES = Pattern.compile("indices\\[\\[?([^\\[\\]]{1,4096})]");
  private static final Pattern TIME =
      Pattern.compile("\\d{4}-\\d\\d-\\d\\d[T ]\\d\\d:\\d\\d:\\d\\d");
  private static final String ECS = "elasticsearch.slowlog.";

  private final String file;
  private final RequestShapes shapes;
  private final List<Long> cutOffLines = new ArrayList<>();
  private long cutOff;
  private long entries;
  private long indexingEntries;
  private boolean isEcs;

  private SlowLog(String file) {
    this.file = file;
    this.shapes = new RequestShapes(file);
  }

  /** Whether a file that starts so is a log. An export or a search may name the same fields. */
  static boolean starts(String head) {
    String first = head.stripLeading().lines().findFirst().orElse("");
    return DATED_LINE.matcher(first).lookingAt()
        || isLine(ExportFile.parseOrMissing(first))
        || (!first.startsWith("{") && PLAIN_ENTRY.matcher(head).find())
        || (first.startsWith("{\"type\": \"index_search_slowlog\"")
            || first.contains("\"" + ECS + "source\":\""));
  }

  static boolean isLine(JsonNode value) {
    return KEYS_OF_A_LOG.stream().anyMatch(value::has)
        || !field(value, "took_millis").isMissingNode();
  }

  /** For entries that were pretty-printed. */
  static SlowLog of(String file, List<ExportValue> entries) {
    SlowLog log = new SlowLog(file);
    entries.forEach(entry -> log.add(entry.json().toString(), entry.place().line()));
    return log;
  }

  static SlowLog read(String file, Reader in) throws IOException {
    SlowLog log = new SlowLog(file);
    StringBuilder line = new StringBuilder();
    char[] buffer = new char[1 << 16];
    long number = 1;
    for (int count; (count = in.read(buffer)) >= 0; ) {
      int start = 0;
      for (int end = 0; end <= count; end++) {
        if (end == count || buffer[end] == '\n') {
          line.append(buffer, start, Math.min(end - start, LONGEST_LINE - line.length()));
          start = end + 1;
          if (end < count) {
            log.add(line.toString(), number++);
            line.setLength(0);
          }
        }
      }
    }
    log.add(line.toString(), number);
    if (log.entries + log.cutOff + log.indexingEntries == 0) {
      throw Place.of(file).error("this log has no entry of a search slow log");
    }
    return log;
  }

  @Override
  public List<Panel> panels(Viewer viewer) {
    List<Panel> panels = new ArrayList<>();
    for (Panel panel : shapes.panels()) {
      Panel.Builder builder = new Panel.Builder();
      panel.problems().forEach(builder::problem);
      panel
          .searches()
          .forEach(search -> builder.attempt(() -> builder.add(TimeValues.within(viewer, search))));
      panels.add(
          builder.build(file, panel.title(), panel.kind(), panel.place(), panel.recurrence()));
    }
    if (cutOff > 0) {
      Panel.Builder builder = new Panel.Builder();
      List<String> named = new ArrayList<>(cutOffLines.stream().map(Object::toString).toList());
      if (cutOff > named.size()) {
        named.add(Words.number((double) (cutOff - named.size())) + " more");
      }
      builder.problem(
          cutOff == 1
              ? "1 entry is cut off, on line " + named.get(0)
              : Words.number((double) cutOff)
                  + " entries are cut off, on lines "
                  + Words.list(named));
      panels.add(
          builder.build(
              file,
              "Cut-off entries",
              "slow log",
              new Place(file, cutOffLines.get(0)),
              Recurrence.UNKNOWN));
    }
    return panels;
  }

  @Override
  public @Nullable Engine engine() {
    return isEcs ? Engine.ES8 : null;
  }

  @Override
  public List<String> notes() {
    return List.of(
        "%s: %s search %s of %s%s."
            .formatted(
                file,
                Words.number((double) entries),
                entries == 1 ? "entry" : "entries",
                Words.count(shapes.size(), "shape"),
                (cutOff == 0 ? "" : "; " + Words.number((double) cutOff) + " cut off")
                    + (indexingEntries == 0
                        ? ""
                        : "; "
                            + Words.number((double) indexingEntries)
                            + " about indexing, passed over")));
  }

  private void add(String line, long number) {
    String text = number == 1 ? line.replaceFirst("^\uFEFF", "") : line;
    JsonNode json =
        text.startsWith("{") ? ExportFile.parseOrMissing(text) : MissingNode.getInstance();
    // Docker wraps each line of a container's output.
    if (json.path("log").isTextual() && json.has("stream")) {
      add(json.path("log").asText().strip(), number);
      return;
    }
    String message = json.isObject() ? field(json, "message").asText("") : text;
    int source = message.indexOf(SOURCE);
    String head = source < 0 ? message : message.substring(0, source);
    String logger =
        json.isObject()
            ? Stream.of("component", "type", "log.logger")
                .map(key -> json.path(key).asText())
                .collect(Collectors.joining(" "))
            : head;
    if (INDEXING.matcher(logger).find()) {
      indexingEntries++;
    } else if (!field(json, "took_millis").isMissingNode()
        || head.contains("took[")
        || (!json.isObject() && head.contains("slowlog\""))
        || (!json.isObject() && head.contains(ECS))) {
      isEcs |= json.has(ECS + "source");
      JsonNode written = field(json, "source");
      JsonNode body =
          written.isObject()
              ? written
              : written.isTextual()
                  ? body(written.asText())
                  : source < 0
                      ? MissingNode.getInstance()
                      : body(message.substring(source + SOURCE.length()));
      String time = json.path("@timestamp").asText(json.path("timestamp").asText(head));
      add(body, head, logger.contains("fetch"), time, number);
    }
  }

  private void add(JsonNode body, String head, boolean isFetch, String time, long number) {
    if (!(body instanceof ObjectNode search)) {
      if (cutOff++ < MOST_NAMED) {
        cutOffLines.add(number);
      }
      return;
    }
    entries++;
    Matcher shard = SHARD.matcher(head);
    Matcher indices = INDICES.matcher(head);
    Matcher stamp = TIME.matcher(time);
    boolean ofShard = shard.find();
    String index =
        ofShard ? shard.group(1) : indices.find() ? indices.group(1).replace(" ", "") : "";
    search.remove("pit");
    shapes.add(
        new Panel(
            file,
            "",
            "slow log",
            new Place(file, number),
            List.of(PanelSearch.of(index, search)),
            List.of(),
            List.of(),
            Recurrence.UNKNOWN),
        "",
        stamp.find() ? TimeValues.millisOf(stamp.group()) : 0,
        ofShard ? shard.group() + isFetch : "");
  }

  private static JsonNode field(JsonNode entry, String name) {
    if (entry.has(ECS + name)) {
      return entry.path(ECS + name);
    }
    JsonNode nested = entry.path("elasticsearch").path("slowlog").path(name);
    return nested.isMissingNode() ? entry.path(name) : nested;
  }

  /** The JSON at the start of a text, or a missing node if that is cut off. */
  private static JsonNode body(String text) {
    if (text.isEmpty() || text.startsWith("]")) {
      return Json.object();
    }
    // Some versions escape it once too often.
    String json =
        text.startsWith("{\\\"")
            ? ExportFile.parseOrMissing('"' + text.substring(0, text.lastIndexOf('}') + 1) + '"')
                .asText()
            : text;
    try (JsonParser parser = Json.FACTORY.createParser(json)) {
      return parser.nextToken() == null ? MissingNode.getInstance() : Json.read(parser);
    } catch (IOException cutOff) {
      return MissingNode.getInstance();
    }
  }
}
