package dev.shardlab.query.term;

import com.carrotsearch.hppc.BitMixer;
import dev.shardlab.column.Column;
import dev.shardlab.engine.EngineException;
import dev.shardlab.json.Options;
import dev.shardlab.mapping.Field;
import dev.shardlab.mapping.FieldRead;
import dev.shardlab.mapping.MetaFields;
import dev.shardlab.query.DocSets;
import dev.shardlab.query.IndexLimits;
import dev.shardlab.query.MatchAllOrNone;
import dev.shardlab.query.Plan;
import dev.shardlab.query.Query;
import dev.shardlab.query.ShardContext;
import dev.shardlab.segment.Segment;
import dev.shardlab.segment.Snapshot;
import dev.shardlab.settings.Setting;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.HexFormat;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.FixedBitSet;
import org.apache.lucene.util.StringHelper;
import org.jspecify.annotations.Nullable;

/**
 * The {@code slice} of a scroll or a point in time. Shards are divided among the slices. If there
 * are more slices, a shard is split by the hash of a field.
 *
 * @param field null to split a shard into ranges of documents instead
 */
public record SliceQuery(@Nullable String field, int id, int max) implements Query {
  private static final int ID_SEED = 7919;

  // The first byte of an id as the engines index it, which is what they hash.
  private static final int ESCAPED_BASE64 = 0xfd;
  private static final int DIGITS = 0xfe;
  private static final int TEXT = 0xff;

  private static final Pattern NUMBER = Pattern.compile("\\d+");
  private static final Pattern BASE64 =
      Pattern.compile("(?:[\\w-]{4})*+(?:[\\w-][AQgw]|[\\w-]{2}[AEIMQUYcgkosw048])?");

  public static SliceQuery parse(Options options, boolean byDocRange) {
    SliceQuery slice =
        new SliceQuery(
            byDocRange ? options.string("field") : options.string("field", MetaFields.ID),
            options.integer("id", -1),
            options.integer("max", -1));
    if (slice.id < 0 || slice.max <= Math.max(1, slice.id)) {
      throw EngineException.badRequest(
          Options.X_CONTENT, "[slice] needs an [id] from 0, and a [max] above both it and 1");
    }
    return slice;
  }

  @Override
  public Stream<FieldRead> reads() {
    return Stream.ofNullable(field).map(path -> FieldRead.filter(path, FieldRead.Use.GROUP));
  }

  @Override
  public Plan plan(ShardContext context) {
    String path = field == null ? null : checkedPath(field, context);
    int shards = context.position().count();
    int shard = context.position().number();
    if (max < shards || id % shards != shard) {
      return MatchAllOrNone.of(shard % max == id);
    }
    int part = id / shards;
    int parts = max / shards + (shard < max % shards ? 1 : 0);
    return path == null
        ? DocRange.of(context.reader().snapshot(), part, parts)
        : new Part(path, part, parts);
  }

  private String checkedPath(String name, ShardContext context) {
    IndexLimits.check(context, Setting.MAX_SLICES_PER_SCROLL, max, "The number of slices");
    Field mapped = context.reader().field(name);
    if (mapped == null
        || !(name.equals(MetaFields.ID)
            || (mapped.hasDocValues() && mapped.encoding().isNumber()))) {
      throw EngineException.illegalArgument("cannot load numeric doc values on " + name);
    }
    return mapped.path();
  }

  /** The generation keeps the query cache from using one snapshot's range for another. */
  private record DocRange(long from, long to, long generation) implements Plan {
    /** The first parts take one document more. */
    static DocRange of(Snapshot snapshot, int part, int parts) {
      long docs = snapshot.segments().stream().mapToLong(Segment::docCount).sum();
      long from = part * (docs / parts) + Math.min(part, docs % parts);
      return new DocRange(
          from, from + docs / parts + (part < docs % parts ? 1 : 0), snapshot.generation());
    }

    @Override
    public FixedBitSet docs(ShardContext context, int segment) {
      long base =
          context.reader().snapshot().segments().stream()
              .limit(segment)
              .mapToLong(Segment::docCount)
              .sum();
      return DocSets.keep(
          MatchAllOrNone.ALL.docs(context, segment), doc -> base + doc >= from && base + doc < to);
    }
  }

  private record Part(String path, int part, int parts) implements Plan {
    @Override
    public FixedBitSet docs(ShardContext context, int segment) {
      Segment docs = context.reader().segment(segment);
      if (path.equals(MetaFields.ID)) {
        return DocSets.keep(
            MatchAllOrNone.ALL.docs(context, segment),
            doc -> holds(StringHelper.murmurhash3_x86_32(indexed(docs.id(doc)), ID_SEED)));
      }
      Field runtime = context.reader().mapping().runtimeField(path);
      Column column =
          runtime == null ? docs.column(path) : context.reader().docValues(segment, runtime);
      FixedBitSet matches = column.matching(value -> holds(BitMixer.mix(value)));
      if (part == 0) {
        FixedBitSet withoutValue = column.present();
        withoutValue.flip(0, withoutValue.length());
        matches.or(withoutValue);
      }
      return matches;
    }

    private boolean holds(int hash) {
      return Math.floorMod(hash, parts) == part;
    }
  }

  private static BytesRef indexed(String id) {
    if (NUMBER.matcher(id).matches()) {
      return marked(DIGITS, HexFormat.of().parseHex(id.length() % 2 == 0 ? id : id + "f"));
    }
    if (!BASE64.matcher(id).matches()) {
      return marked(TEXT, id.getBytes(StandardCharsets.UTF_8));
    }
    byte[] bytes = Base64.getUrlDecoder().decode(id);
    return Byte.toUnsignedInt(bytes[0]) < ESCAPED_BASE64
        ? new BytesRef(bytes)
        : marked(ESCAPED_BASE64, bytes);
  }

  private static BytesRef marked(int mark, byte[] bytes) {
    return new BytesRef(ByteBuffer.allocate(1 + bytes.length).put((byte) mark).put(bytes).array());
  }
}
