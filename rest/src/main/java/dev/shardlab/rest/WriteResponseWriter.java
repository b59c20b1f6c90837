package dev.shardlab.rest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.shardlab.engine.Engine;
import dev.shardlab.engine.RestTraits;
import dev.shardlab.metadata.IndexMetadata;
import dev.shardlab.operation.RefreshPolicy;
import dev.shardlab.shard.DocumentAddress;
import dev.shardlab.shard.WriteOutcome;
import java.io.IOException;
import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** Writes the outcome of a write, which looks the same alone and as an item of a bulk. */
record WriteResponseWriter(boolean withType, boolean forcedRefresh) {
  private static final Map<WriteOutcome.Result, String> RESULTS =
      new EnumMap<>(WriteOutcome.Result.class);

  static {
    Stream.of(WriteOutcome.Result.values())
        .forEach(result -> RESULTS.put(result, result.name().toLowerCase(Locale.ROOT)));
  }

  static WriteResponseWriter of(Engine engine, RefreshPolicy refresh) {
    return new WriteResponseWriter(
        engine.has(RestTraits.MAPPING_TYPES), refresh == RefreshPolicy.IMMEDIATE);
  }

  void writeAddress(DocumentAddress address, JsonGenerator json) throws IOException {
    json.writeStringField("_index", address.index());
    if (withType) {
      json.writeStringField(
          "_type", requireNonNullElse(address.type(), IndexMetadata.DEFAULT_TYPE));
    }
    json.writeStringField("_id", address.id());
  }

  /** For a noop the engines report no copies, except in a bulk. */
  void writeFields(WriteOutcome.Done done, boolean inBulk, JsonGenerator json) throws IOException {
    boolean reached = inBulk || done.result() != WriteOutcome.Result.NOOP;
    writeAddress(done.address(), json);
    json.writeNumberField("_version", done.version());
    json.writeStringField("result", RESULTS.get(done.result()));
    if (forcedRefresh && reached && done.copies().total() > 0) {
      json.writeBooleanField("forced_refresh", true);
    }
    json.writeObjectFieldStart("_shards");
    json.writeNumberField("total", reached ? done.copies().total() : 0);
    json.writeNumberField("successful", reached ? done.copies().successful() : 0);
    json.writeNumberField("failed", reached ? done.copies().failed() : 0);
    json.writeEndObject();
    writeSequence(done, json);
    byte[] source = done.shownSource();
    if (source != null) {
      json.writeObjectFieldStart("get");
      writeSequence(done, json);
      json.writeBooleanField("found", true);
      json.writeFieldName("_source");
      json.writeRawValue(new String(source, UTF_8));
      json.writeEndObject();
    }
  }

  private static void writeSequence(WriteOutcome.Done done, JsonGenerator json) throws IOException {
    if (done.seqNo() >= 0) {
      json.writeNumberField("_seq_no", done.seqNo());
      json.writeNumberField("_primary_term", done.primaryTerm());
    }
  }
}
