package dev.shardlab.rest;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.shardlab.cluster.Cluster;
import dev.shardlab.engine.Engine;
import dev.shardlab.engine.RestTraits;
import dev.shardlab.json.Json;
import dev.shardlab.json.SourceFilter;
import dev.shardlab.operation.Bulk;
import dev.shardlab.operation.BulkResponse;
import dev.shardlab.shard.Write;
import dev.shardlab.shard.WriteOutcome;
import java.io.IOException;
import java.util.List;

/** {@code _bulk}. */
record BulkHandler(Cluster cluster) {
  void register(Router router) {
    boolean typed = cluster.options().engine().has(RestTraits.MAPPING_TYPES);
    router
        .add(
            "POST PUT /_bulk /{index}/_bulk" + (typed ? " /{index}/{type}/_bulk" : ""),
            this::handle,
            WriteOptions.COMMON,
            String.join(" ", SourceFilter.PARAMETERS),
            "pipeline require_alias batch_size",
            typed ? "type" : "")
        .lacks(WriteOptions.LACKING, "type list_executed_pipelines=false");
  }

  private Answer handle(RestRequest request) {
    Engine engine = cluster.options().engine();

    List<Write> writes = new BulkParser(request, engine, () -> cluster.state().scripts()).parse();
    Bulk bulk = WriteOptions.bulk(request, writes);
    BulkResponse response = cluster.execute(bulk);
    WriteResponseWriter writer = WriteResponseWriter.of(engine, bulk.refresh());
    return new Answer.Streamed(
        200,
        json -> {
          json.writeStartObject();
          json.writeNumberField("took", response.tookMillis());
          if (response.ingestMillis() != null) {
            json.writeNumberField("ingest_took", response.ingestMillis());
          }
          json.writeBooleanField("errors", response.firstRefused() >= 0);
          json.writeArrayFieldStart("items");
          for (int place = 0; place < writes.size(); place++) {
            writeItem(writes.get(place).action(), response.items().get(place), writer, json);
          }
          json.writeEndArray();
          json.writeEndObject();
        });
  }

  private static void writeItem(
      Write.Action action, WriteOutcome outcome, WriteResponseWriter writer, JsonGenerator json)
      throws IOException {
    json.writeStartObject();
    json.writeObjectFieldStart(
        switch (action) {
          case INDEX -> "index";
          case CREATE -> "create";
          case UPDATE -> "update";
          case DELETE -> "delete";
        });
    if (outcome instanceof WriteOutcome.Done done) {
      writer.writeFields(done, true, json);
    } else {
      writer.writeAddress(outcome.address(), json);
    }
    json.writeNumberField("status", outcome.status());
    if (outcome instanceof WriteOutcome.Refused refused) {
      json.writeFieldName("error");
      Json.write(refused.failure().toJson(), json);
    }
    json.writeEndObject();
    json.writeEndObject();
  }
}
