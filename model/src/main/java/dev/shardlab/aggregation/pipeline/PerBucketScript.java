package dev.shardlab.aggregation.pipeline;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardlab.aggregation.Aggregations;
import dev.shardlab.aggregation.Definition;
import dev.shardlab.aggregation.result.Bucket;
import dev.shardlab.json.Options;
import dev.shardlab.script.PipelineScript;
import dev.shardlab.script.Script;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A script whose {@code params} are numbers of one bucket, each found by a path. */
public record PerBucketScript(Map<String, BucketsPath> paths, GapPolicy gaps, Script script) {
  /** A lone path is called {@code _value}, and those of a list {@code _value0} and so on. */
  static PerBucketScript parse(Options options, Definition definition) {
    JsonNode given = options.required(BucketsPath.OPTION);
    Map<String, BucketsPath> paths = new LinkedHashMap<>();
    if (given.isObject()) {
      given.forEachEntry(
          (name, path) -> paths.put(name, BucketsPath.of(path.asText(), definition.engine())));
    } else {
      options
          .strings(BucketsPath.OPTION)
          .forEach(
              path ->
                  paths.put(
                      given.isArray() ? "_value" + paths.size() : "_value",
                      BucketsPath.of(path, definition.engine())));
    }
    return new PerBucketScript(
        paths,
        GapPolicy.parse(options, definition),
        Script.parse(options, "script", definition.context().scripts()));
  }

  List<String> pathTexts() {
    return paths.values().stream().map(BucketsPath::text).toList();
  }

  void validate(Aggregations level) {
    paths.values().forEach(path -> path.validate(level));
  }

  PipelineScript compile() {
    return new PipelineScript(script, paths.keySet());
  }

  /** Hands the bucket's numbers to the script, and tells whether it has them all. */
  boolean load(PipelineScript compiled, Bucket bucket) {
    boolean complete = true;
    for (Map.Entry<String, BucketsPath> path : paths.entrySet()) {
      Double value = path.getValue().read(bucket, gaps);
      compiled.set(path.getKey(), value);
      complete &= value != null && !value.isNaN();
    }
    return complete;
  }
}
