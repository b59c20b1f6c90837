package dev.shardlab.rest;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.engine.EngineException;
import dev.shardlab.json.Options;
import dev.shardlab.json.SourceFilter;
import dev.shardlab.operation.Bulk;
import dev.shardlab.operation.RefreshPolicy;
import dev.shardlab.script.StoredScripts;
import dev.shardlab.segment.WriteCondition;
import dev.shardlab.shard.DocumentAddress;
import dev.shardlab.shard.Update;
import dev.shardlab.shard.Write;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;

/** The options of a write, which mean the same in a URL and in a bulk's action line. */
record WriteOptions(RestRequest options) {
  static final String CONDITIONS = "version version_type if_seq_no if_primary_term";

  static final String COMMON = "routing refresh timeout wait_for_active_shards";

  static final String LACKING = "require_data_stream=false include_source_on_error=true";

  /** What the Java clients send as the version when any will do. */
  private static final long ANY_VERSION = -3;

  static Write.Action action(String opType) {
    return switch (opType.toLowerCase(Locale.ROOT)) {
      case "index" -> Write.Action.INDEX;
      case "create" -> Write.Action.CREATE;
      default ->
          throw EngineException.illegalArgument(
              "opType must be 'create' or 'index', found: [" + opType + "]");
    };
  }

  /** The writes under the request's {@link #COMMON} parameters. */
  static Bulk bulk(RestRequest request, List<Write> writes) {
    boolean all = request.string("wait_for_active_shards", "").equals("all");
    int copies = all ? Bulk.ALL_COPIES : request.integer("wait_for_active_shards", 1);
    if (!all && copies < 0) {
      throw EngineException.illegalArgument("[wait_for_active_shards] cannot be negative");
    }
    return new Bulk(writes, RefreshPolicy.parse(request.string("refresh", "false")), copies);
  }

  /** The version that the document must have, or null. */
  @Nullable Long version() {
    long version = options.wholeNumber("version", ANY_VERSION);
    return version == ANY_VERSION ? null : version;
  }

  DocumentAddress address() {
    String index = options.string("index");
    if (index == null) {
      throw EngineException.validation("index is missing");
    }
    String routing = options.string("routing", "");
    return new DocumentAddress(
        options.resolve(index),
        options.string("type"),
        options.string("id"),
        routing.isEmpty() ? null : routing);
  }

  /** An index, a create or a delete. */
  Write write(Write.Action action, BytesRef source) {

    DocumentAddress address = address();
    WriteCondition condition = condition();
    if (condition != WriteCondition.NONE && action == Write.Action.CREATE) {
      String only =
          condition instanceof WriteCondition.External
              ? "only support internal versioning."
              : "do not support compare and set.";
      throw EngineException.validation("create operations " + only + " use index instead");
    }
    if (condition != WriteCondition.NONE && address.id() == null) {
      throw EngineException.validation("an id must be provided if version type or value are set");
    }
    return new Write(
        action,
        address,
        source,
        null,
        condition,
        action != Write.Action.DELETE && options.flag("require_alias", false),
        options.string("pipeline"));
  }

  Write update(JsonNode json, StoredScripts scripts) {
    SourceFilter shown =
        requireNonNullElse(SourceFilter.fromParameters(options.parameters()), SourceFilter.NONE);
    if (json instanceof ObjectNode object && options.flag("doc_as_upsert", false)) {
      object.putIfAbsent("doc_as_upsert", BooleanNode.TRUE);
    }
    Map<String, String> conditions = new HashMap<>();
    Update update =
        Options.read(
                "UpdateRequest",
                Options.X_CONTENT,
                json,
                body -> {
                  Stream.of("if_seq_no", "if_primary_term")
                      .filter(body::has)
                      .forEach(name -> conditions.put(name, body.requiredString(name)));
                  return Update.read(body, scripts, shown);
                })
            .validated();
    WriteCondition condition = new WriteOptions(options.with(conditions)).condition();
    if (condition instanceof WriteCondition.External) {
      throw internalVersioning();
    }
    if (condition != WriteCondition.NONE && update.upsert() != null) {
      throw EngineException.validation("compare and write operations can not be used with upsert");
    }
    if (options.integer("retry_on_conflict", 0) > 0 && condition != WriteCondition.NONE) {
      throw EngineException.validation("compare and write operations can not be retried");
    }
    return new Write(
        Write.Action.UPDATE,
        address(),
        Write.NO_SOURCE,
        update,
        condition,
        options.flag("require_alias", false),
        options.string("pipeline"));
  }

  private WriteCondition condition() {
    String versionType = options.string("version_type", "internal");
    boolean compares = options.has("if_seq_no") || options.has("if_primary_term");
    if (versionType.equals("internal")) {
      if (version() != null) {
        throw internalVersioning();
      }
      return compares ? unchanged() : WriteCondition.NONE;
    }
    if (!List.of("external", "external_gt", "external_gte").contains(versionType)) {
      throw EngineException.illegalArgument("No version type match [" + versionType + "]");
    }
    if (compares) {
      throw EngineException.validation("compare and write operations can not use versioning");
    }
    long version = options.wholeNumber("version", -1);
    if (version < 0) {
      throw EngineException.validation(
          "illegal version value ["
              + options.string("version", "")
              + "] for version type ["
              + versionType
              + "]");
    }
    return new WriteCondition.External(version, versionType.equals("external_gte"));
  }

  private WriteCondition unchanged() {
    long seqNo = options.wholeNumber("if_seq_no", -1);
    long term = options.wholeNumber("if_primary_term", 0);
    if (seqNo < 0) {
      throw options.has("if_seq_no")
          ? EngineException.illegalArgument(
              "sequence numbers must be non negative. got [" + seqNo + "].")
          : EngineException.validation("ifSeqNo is unassigned, but primary term is [" + term + "]");
    }
    if (term < 1) {
      throw EngineException.validation("ifSeqNo is set, but primary term is [" + term + "]");
    }
    return new WriteCondition.Unchanged(seqNo, term);
  }

  private static EngineException internalVersioning() {
    return EngineException.validation(
        "internal versioning can not be used for optimistic concurrency control. Please use `if_seq_no` and `if_primary_term` instead");
  }
}
