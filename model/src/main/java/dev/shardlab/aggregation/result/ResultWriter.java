package dev.shardlab.aggregation.result;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.json.Json;
import java.io.IOException;
import java.util.Map;
import java.util.Set;

/** Writes results as the engines' {@code aggregations} object. */
public final class ResultWriter {
  /** Fields that the engines print after a bucket's {@code doc_count}. */
  private static final Set<String> AFTER_DOC_COUNT =
      Set.of("doc_count_error_upper_bound", "score", "bg_count");

  private final JsonGenerator json;
  private final boolean typedKeys;

  private ResultWriter(JsonGenerator json, boolean typedKeys) {
    this.json = json;
    this.typedKeys = typedKeys;
  }

  /** Writes one object that holds each result under its name. */
  public static void write(Results results, JsonGenerator json, boolean typedKeys)
      throws IOException {
    json.writeStartObject();
    new ResultWriter(json, typedKeys).writeEntries(results);
    json.writeEndObject();
  }

  private void writeEntries(Results results) throws IOException {
    for (Results.Entry entry : results.entries()) {
      json.writeObjectFieldStart(
          typedKeys ? entry.result().type() + "#" + entry.name() : entry.name());
      if (entry.meta() != null) {
        writeField("meta", entry.meta());
      }
      writeBody(entry.result());
      json.writeEndObject();
    }
  }

  private void writeBody(Result result) throws IOException {
    if (result instanceof Result.Metric metric) {
      writeFields(metric.body());
    } else if (result instanceof Result.Single single) {
      for (Map.Entry<String, JsonNode> field : single.header().entrySet()) {
        writeField(field.getKey(), field.getValue());
      }
      json.writeNumberField("doc_count", single.docCount());
      writeEntries(single.children());
    } else if (result instanceof Result.Buckets list) {
      writeFields(list.header());
      writeBuckets(list);
    }
  }

  private void writeBuckets(Result.Buckets list) throws IOException {
    if (list.keyed()) {
      json.writeObjectFieldStart("buckets");
      for (Bucket bucket : list.buckets()) {
        json.writeFieldName(bucket.label());
        writeBucket(bucket);
      }
      json.writeEndObject();
    } else {
      json.writeArrayFieldStart("buckets");
      for (Bucket bucket : list.buckets()) {
        writeBucket(bucket);
      }
      json.writeEndArray();
    }
  }

  private void writeBucket(Bucket bucket) throws IOException {
    json.writeStartObject();
    boolean counted = false;
    for (Map.Entry<String, JsonNode> field : bucket.fields().properties()) {
      if (!counted && AFTER_DOC_COUNT.contains(field.getKey())) {
        json.writeNumberField("doc_count", bucket.docCount());
        counted = true;
      }
      writeField(field.getKey(), field.getValue());
    }
    if (!counted) {
      json.writeNumberField("doc_count", bucket.docCount());
    }
    writeEntries(bucket.children());
    json.writeEndObject();
  }

  private void writeFields(ObjectNode fields) throws IOException {
    for (Map.Entry<String, JsonNode> field : fields.properties()) {
      writeField(field.getKey(), field.getValue());
    }
  }

  private void writeField(String name, JsonNode value) throws IOException {
    json.writeFieldName(name);
    Json.write(value, json);
  }
}
