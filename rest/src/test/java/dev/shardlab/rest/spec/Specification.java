package dev.shardlab.rest.spec;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import dev.shardlab.json.Json;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.JarURLConnection;
import java.net.URL;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.jar.JarEntry;

/** OpenSearch's REST specification, read from its jar on the class path. */
final class Specification {
  static final YAMLMapper YAML = new YAMLMapper();

  private static final String APIS = "rest-api-spec/api/";
  private static final String TESTS = "rest-api-spec/test/";

  private final Map<String, Endpoint> endpoints = new HashMap<>();

  Endpoint endpoint(String name) {
    return endpoints.computeIfAbsent(name, Specification::readEndpoint);
  }

  List<String> folders() throws IOException {
    return files(TESTS, ".yml").stream()
        .map(file -> file.substring(TESTS.length(), file.lastIndexOf('/')))
        .distinct()
        .toList();
  }

  /** The scripts of one folder, in the order of their files' names. */
  List<Script> suite(String folder) throws IOException {
    List<Script> scripts = new ArrayList<>();
    for (String file : files(TESTS + folder + "/", ".yml")) {
      scripts.addAll(readScripts(file));
    }
    return scripts;
  }

  List<Endpoint> endpoints() throws IOException {
    return files(APIS, ".json").stream()
        .map(file -> file.substring(APIS.length(), file.length() - ".json".length()))
        .filter(name -> !name.equals("_common"))
        .map(this::endpoint)
        .toList();
  }

  private static List<String> files(String folder, String ending) throws IOException {
    JarURLConnection jar = (JarURLConnection) resource(APIS + "index.json").openConnection();
    return jar.getJarFile().stream()
        .map(JarEntry::getName)
        .filter(name -> name.startsWith(folder) && name.endsWith(ending))
        .sorted()
        .toList();
  }

  /** A file's {@code teardown} is dropped, because each script has a cluster to itself. */
  private static List<Script> readScripts(String file) throws IOException {
    Map<String, JsonNode> sections = new LinkedHashMap<>();
    try (InputStream in = resource(file).openStream()) {
      for (JsonNode document : YAML.readerFor(JsonNode.class).<JsonNode>readValues(in).readAll()) {
        for (Map.Entry<String, JsonNode> section : document.properties()) {
          String title = section.getKey();
          sections.put(
              sections.containsKey(title) ? title + " (again)" : title, section.getValue());
        }
      }
    }
    List<JsonNode> setup = new ArrayList<>();
    sections.getOrDefault("setup", Json.array()).forEach(setup::add);
    sections.keySet().removeAll(List.of("setup", "teardown"));
    String prefix = file.substring(TESTS.length(), file.length() - ".yml".length()) + "/";
    List<Script> scripts = new ArrayList<>();
    sections.forEach(
        (title, own) -> {
          List<JsonNode> steps = new ArrayList<>(setup);
          own.forEach(steps::add);
          scripts.add(new Script(prefix + title, steps));
        });
    return scripts;
  }

  private static Endpoint readEndpoint(String name) {
    try (InputStream in = resource(APIS + name + ".json").openStream()) {
      return new Endpoint(Json.parse(in.readAllBytes()).required(name));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static URL resource(String path) {
    return requireNonNull(Specification.class.getResource("/" + path), path);
  }
}
