package dev.shardlab.routing;

import dev.shardlab.engine.Engine;
import dev.shardlab.engine.EngineException;
import dev.shardlab.engine.MappingTraits;
import dev.shardlab.settings.Setting;
import dev.shardlab.settings.Settings;
import java.nio.charset.StandardCharsets;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.apache.lucene.util.BitUtil;
import org.apache.lucene.util.StringHelper;
import org.jspecify.annotations.Nullable;

/**
 * Sends documents to shards. The hash picks one of {@code routingShards} slots, and each shard owns
 * a run of slots, so that an index could be split without moving documents between its shards.
 */
public record Routing(int shards, int routingShards, int partitionSize) {
  /** By default an index can be doubled until it would pass this many shards. */
  private static final int SPLIT_LIMIT = 1024;

  private static final String PIN = "shardlab-pin-";

  public Routing {
    if (routingShards < shards || routingShards % shards != 0) {
      throw EngineException.illegalArgument(
          "index.number_of_routing_shards [%d] must be a multiple of index.number_of_shards [%d]"
              .formatted(routingShards, shards));
    }
    if (partitionSize > 1 && partitionSize >= routingShards) {
      throw EngineException.illegalArgument(
          "routing partition size [%d] should be a positive number less than the number of routing shards [%d]"
              .formatted(partitionSize, routingShards));
    }
  }

  /** The routing of an index with this many shards and default settings. */
  public static Routing of(int shards, Engine engine) {
    return new Routing(
        shards,
        engine.has(MappingTraits.MODULO_ROUTING) ? shards : defaultRoutingShards(shards),
        1);
  }

  public static Routing of(Settings settings, Engine engine) {
    return new Routing(
        settings.shards(),
        settings.has(Setting.ROUTING_SHARDS) && !engine.has(MappingTraits.MODULO_ROUTING)
            ? settings.integer(Setting.ROUTING_SHARDS)
            : of(settings.shards(), engine).routingShards(),
        settings.integer(Setting.ROUTING_PARTITION_SIZE));
  }

  /** Murmur3 over the UTF-16 code units, low byte first. */
  public static int hash(CharSequence text) {
    byte[] bytes = new byte[text.length() * Character.BYTES];
    for (int i = 0; i < text.length(); i++) {
      BitUtil.VH_LE_SHORT.set(bytes, i * Character.BYTES, (short) text.charAt(i));
    }
    return StringHelper.murmurhash3_x86_32(bytes, 0, bytes.length, 0);
  }

  public int shard(String id, @Nullable String routing) {
    if (routing == null) {
      return shardOfHash(hash(id));
    }
    int offset = partitionSize == 1 ? 0 : Math.floorMod(hash(id), partitionSize);
    return shardOfHash(hash(routing) + offset);
  }

  /** Fills in the shards of documents without routing, whose ids are their places in the array. */
  public void routeCountedIds(int from, int to, int[] into) {
    // The id in UTF-16, at the end of the array.
    String first = Integer.toString(from);
    byte[] id =
        ("0000000000".substring(first.length()) + first).getBytes(StandardCharsets.UTF_16LE);
    int start = id.length - Character.BYTES * first.length();
    for (int doc = from; doc < to && shards > 1; doc++) {
      into[doc] = shardOfHash(StringHelper.murmurhash3_x86_32(id, start, id.length - start, 0));
      int digit = id.length - Character.BYTES;
      for (; id[digit] == '9'; digit -= Character.BYTES) {
        id[digit] = '0';
      }
      id[digit]++;
      start = Math.min(start, digit);
    }
  }

  /**
   * A routing value that only serves to put a copy of this document on the shard of its original.
   */
  public String pin(String id, int shard) {
    return IntStream.iterate(0, next -> next + 1)
        .mapToObj(next -> PIN + next)
        .filter(value -> shard(id, value) == shard)
        .findFirst()
        .orElseThrow();
  }

  /** False for none, and for a {@link #pin}, which says nothing about any other layout. */
  public static boolean isChosen(@Nullable String routing) {
    return routing != null && !routing.startsWith(PIN);
  }

  /** For a {@link #hash} that is kept between layouts, or drawn at random to stand for an id. */
  public int shardOfHash(int hash) {
    return Math.floorMod(hash, routingShards) / (routingShards / shards);
  }

  /** The shards that a search with this routing value must visit. */
  public SortedSet<Integer> searchShards(String routing) {
    int hash = hash(routing);
    SortedSet<Integer> found = new TreeSet<>();
    IntStream.range(0, partitionSize).forEach(offset -> found.add(shardOfHash(hash + offset)));
    return found;
  }

  private static int defaultRoutingShards(int shards) {
    int slots = shards * 2;
    while (slots * 2 <= SPLIT_LIMIT) {
      slots *= 2;
    }
    return slots;
  }
}
