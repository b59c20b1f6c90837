package dev.shardlab.report.html;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.github.mustachejava.DefaultMustacheFactory;
import dev.shardlab.json.Json;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStreamWriter;
import java.io.StringReader;
import java.io.StringWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.apache.commons.codec.digest.DigestUtils;

/**
 * A whole report.
 *
 * @param notes lines under the title, on what was loaded
 * @param json the same facts for programs
 */
public record Page(String title, List<String> notes, List<Section> sections, String json) {
  private static final String HTML = "report.html";
  private static final String JSON = "report.json";
  private static final String ECHARTS =
      "/META-INF/resources/webjars/echarts/5.3.1/dist/echarts.min.js";

  /** Writes the page, its JSON and its CSV files, and returns where the page is. */
  public Path write(Path directory) throws IOException {
    List<String> files = new ArrayList<>(List.of(JSON));
    try (Writer out = open(directory.resolve(JSON))) {
      out.write(json);
    }
    for (Sheet sheet : sheets()) {
      String file = sheet.name() + ".csv";
      files.add(file);
      try (Writer out = open(directory.resolve(file))) {
        sheet.write(out);
      }
    }
    // In memory first, since Mustache would wrap a failure to write.
    StringWriter html = new StringWriter();
    new DefaultMustacheFactory()
        .compile(new StringReader(resource("report.mustache")), HTML)
        .execute(html, model(files));
    try (Writer out = open(directory.resolve(HTML))) {
      out.write(html.toString());
    }
    return directory.resolve(HTML);
  }

  /** Each row starts with the number of its section on the page. */
  private List<Sheet> sheets() {
    Map<String, List<ObjectNode>> rows = new TreeMap<>();
    for (int i = 0; i < sections.size(); i++) {
      for (Sheet sheet : sections.get(i).sheets()) {
        for (ObjectNode row : sheet.rows()) {
          rows.computeIfAbsent(sheet.name(), name -> new ArrayList<>())
              .add(Json.object().put("section", i + 1).setAll(row));
        }
      }
    }
    return rows.entrySet().stream()
        .map(sheet -> new Sheet(sheet.getKey(), sheet.getValue()))
        .toList();
  }

  private Map<String, Object> model(List<String> files) throws IOException {
    String script = resource(ECHARTS) + "\n" + resource("report.js");
    List<Map<String, Object>> cards =
        IntStream.range(0, sections.size())
            .mapToObj(
                i ->
                    Map.<String, Object>of(
                        "number",
                        i + 1,
                        "section",
                        sections.get(i),
                        "leadsToContents",
                        i == 0 && sections.size() > 2,
                        "parts",
                        sections.get(i).blocks().stream().map(Page::model).toList()))
            .toList();
    return Map.of(
        "title", title,
        "notes", notes,
        "cards", cards,
        "files", files,
        "style", resource("report.css"),
        "script", script,
        "scriptHash", Base64.getEncoder().encodeToString(DigestUtils.sha256(script)));
  }

  /** A chart travels as JSON in an attribute, where the template escapes it like any other text. */
  private static Map<String, Object> model(PageBlock block) {
    String kind = block.getClass().getSimpleName().toLowerCase(Locale.ROOT);
    if (block instanceof Chart chart) {
      String data = Json.mapper().valueToTree(chart).toString();
      return Map.of("chart", Map.of("shape", kind, "caption", chart.title(), "data", data));
    }
    return Map.of(kind, block);
  }

  /** Unlike {@code Files.newBufferedWriter}, it survives half a surrogate pair in a key. */
  private static Writer open(Path file) throws IOException {
    return new BufferedWriter(new OutputStreamWriter(Files.newOutputStream(file), UTF_8));
  }

  /** A browser hashes a script after it has unified the line ends. */
  private static String resource(String name) throws IOException {
    try (InputStream in = requireNonNull(Page.class.getResourceAsStream(name), name)) {
      return new String(in.readAllBytes(), UTF_8).replace("\r\n", "\n");
    }
  }
}
