package dev.shardlab.metadata;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardlab.engine.Engine;
import dev.shardlab.engine.EngineException;
import dev.shardlab.engine.IngestTraits;
import dev.shardlab.field.Capability;
import dev.shardlab.json.Json;
import dev.shardlab.mapping.Field;
import dev.shardlab.mapping.MetaFields;
import dev.shardlab.settings.Setting;
import dev.shardlab.settings.Settings;
import dev.shardlab.time.DateFormat;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A name for hidden backing indices, of which the last takes the writes.
 *
 * @param generation the number of the last
 */
public record DataStream(
    String name, String timestampField, long generation, List<String> indices) {
  public static final String DEFAULT_TIMESTAMP_FIELD = "@timestamp";

  /** The stream that an index of this name would back, or null. */
  static @Nullable String nameIn(String index, Engine engine) {
    if (!index.startsWith(DataStreams.PREFIX)) {
      return null;
    }
    int end = index.lastIndexOf('-');
    end = engine.has(IngestTraits.DATED_BACKING_INDICES) ? index.lastIndexOf('-', end - 1) : end;
    return end > DataStreams.PREFIX.length()
        ? index.substring(DataStreams.PREFIX.length(), end)
        : null;
  }

  public String writeIndex() {
    return indices.get(indices.size() - 1);
  }

  /** The name of the backing index that a rollover at this time creates. */
  public String nextIndex(Engine engine, long nowMillis) {
    String day =
        engine.has(IngestTraits.DATED_BACKING_INDICES)
            ? DateFormat.of("uuuu.MM.dd").printMillis(nowMillis, ZoneOffset.UTC) + "-"
            : "";
    return String.format(Locale.ROOT, "%s%s-%s%06d", DataStreams.PREFIX, name, day, generation + 1);
  }

  /** The state with this stream, and with one more backing index in it. */
  ClusterState withNextIndex(ClusterState state, Change.Context context) {
    String next = nextIndex(context.engine(), context.nowMillis());
    IndexSpec template = state.templates().specFor(name);
    if (!template.aliases().isEmpty()) {
      throw EngineException.unsupported(
          "an alias in the template of the data stream [" + name + "]");
    }
    ObjectNode mappings = Json.object();
    mappings.putObject(MetaFields.DATA_STREAM_TIMESTAMP).put("enabled", true);
    ObjectNode field = mappings;
    for (String part : timestampField.split("\\.", -1)) {
      field = field.putObject("properties").putObject(part);
    }
    field.put("type", "date");
    IndexSpec spec =
        new IndexSpec(Settings.EMPTY.with(Setting.HIDDEN.key(), true), mappings, Map.of())
            .overlay(template);
    CreateIndex create = new CreateIndex(next, IndexSpec.EMPTY, IndexMetadata.DEFAULT_TYPE, false);
    create.checkName(state);
    ClusterState created = create.create(spec, state, context);
    Field timestamp = created.index(next).mapping().field(timestampField);
    if (timestamp == null || !timestamp.type().supports(Capability.TIMESTAMP)) {
      throw EngineException.illegalArgument(
          "data stream timestamp field ["
              + timestampField
              + "] must be of type [date] or [date_nanos]");
    }
    List<String> all = Stream.concat(indices.stream(), Stream.of(next)).toList();
    return created.with(
        state.dataStreams().with(new DataStream(name, timestampField, generation + 1, all)));
  }
}
