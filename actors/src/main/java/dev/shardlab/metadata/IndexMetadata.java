package dev.shardlab.metadata;

import dev.shardlab.engine.EngineException;
import dev.shardlab.mapping.Mapping;
import dev.shardlab.segment.IndexIdentity;
import dev.shardlab.settings.Setting;
import dev.shardlab.settings.Settings;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * One index as the master knows it.
 *
 * @param providedName as the request gave it, with any date math
 * @param version grows with each change to the mapping or the settings
 * @param type the name of its one mapping type, for engines that have types
 * @param copyCount how many copies of each shard the settings ask for
 */
public record IndexMetadata(
    String name,
    String providedName,
    String uuid,
    long creationMillis,
    long version,
    String type,
    Mapping mapping,
    Map<String, Alias> aliases,
    long copyCount,
    List<Placement> placements,
    boolean closed) {

  public static final String DEFAULT_TYPE = "_doc";

  public Settings settings() {
    return mapping.settings();
  }

  /** A query on {@code _index} takes a data stream's name as it takes an alias. */
  public IndexIdentity identity() {
    String stream = DataStream.nameIn(name, mapping.engine());
    return new IndexIdentity(
        name,
        uuid,
        stream == null || !aliases.isEmpty() ? Set.copyOf(aliases.keySet()) : Set.of(stream));
  }

  /** As the engines print it for people. */
  public String creationDate() {
    return DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSSX", Locale.ROOT)
        .format(Instant.ofEpochMilli(creationMillis).atOffset(ZoneOffset.UTC));
  }

  public int shardCount() {
    return placements.size();
  }

  /** Null if the index refreshes only when asked. */
  public @Nullable Duration refreshInterval() {
    Duration interval = settings().duration(Setting.REFRESH_INTERVAL);
    return interval.isNegative() || interval.isZero() ? null : interval;
  }

  public void checkOpen() {
    if (closed) {
      throw EngineException.badRequest("index_closed_exception", "closed")
          .with("index_uuid", uuid)
          .with("index", name);
    }
  }

  public void checkReadable() {
    checkOpen();
    checkBlock(Setting.BLOCK_READ, 403, "FORBIDDEN/7/index read (api)");
  }

  public void checkWritable() {
    checkOpen();
    checkBlock(Setting.BLOCK_WRITE, 403, "FORBIDDEN/8/index write (api)");
    checkBlock(Setting.BLOCK_READ_ONLY, 403, "FORBIDDEN/5/index read-only (api)");
    checkBlock(
        Setting.BLOCK_READ_ONLY_ALLOW_DELETE,
        429,
        "TOO_MANY_REQUESTS/12/index has read-only-allow-delete block");
  }

  /** For a change to the mapping, or the deletion of the index. */
  void checkChangeable() {
    checkBlock(Setting.BLOCK_READ_ONLY, 403, "FORBIDDEN/5/index read-only (api)");
    checkBlock(Setting.BLOCK_METADATA, 403, "FORBIDDEN/9/index metadata (api)");
  }

  private void checkBlock(Setting block, int status, String description) {
    if (settings().flag(block)) {
      throw new EngineException(
          status,
          "cluster_block_exception",
          "index [" + name + "] blocked by: [" + description + "];");
    }
  }

  public Placement placement(int shard) {
    return placements.get(shard);
  }

  public boolean isHidden() {
    return settings().flag(Setting.HIDDEN);
  }

  /** The shard of one document. */
  public int shardOf(String id, @Nullable String routing) {
    return new DocumentRouter(this).shardOf(id, routing);
  }

  /** The routing of a document that is addressed by this name, which may be an alias. */
  public @Nullable String routingThrough(String addressedAs, @Nullable String routing) {
    Alias alias = aliases.get(addressedAs);
    if (alias == null || alias.indexRouting() == null) {
      return routing;
    }
    if (routing != null && !routing.equals(alias.indexRouting())) {
      throw EngineException.illegalArgument(
          "Alias ["
              + addressedAs
              + "] has index routing associated with it ["
              + alias.indexRouting()
              + "], and was provided with routing value ["
              + routing
              + "], rejecting operation");
    }
    return alias.indexRouting();
  }

  IndexMetadata with(Mapping other) {
    return new IndexMetadata(
        name,
        providedName,
        uuid,
        creationMillis,
        version + 1,
        type,
        other,
        aliases,
        copyCount,
        placements,
        closed);
  }

  IndexMetadata withAliases(Map<String, Alias> other) {
    return new IndexMetadata(
        name,
        providedName,
        uuid,
        creationMillis,
        version,
        type,
        mapping,
        Collections.unmodifiableMap(new TreeMap<>(other)),
        copyCount,
        placements,
        closed);
  }

  IndexMetadata placed(long copies, List<Placement> other) {
    return new IndexMetadata(
        name,
        providedName,
        uuid,
        creationMillis,
        version,
        type,
        mapping,
        aliases,
        copies,
        List.copyOf(other),
        closed);
  }

  IndexMetadata withClosed(boolean other) {
    return new IndexMetadata(
        name,
        providedName,
        uuid,
        creationMillis,
        version,
        type,
        mapping,
        aliases,
        copyCount,
        placements,
        other);
  }
}
