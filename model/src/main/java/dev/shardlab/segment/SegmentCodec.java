package dev.shardlab.segment;

import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import dev.shardlab.column.Blobs;
import dev.shardlab.column.Column;
import dev.shardlab.column.ColumnCodec;
import dev.shardlab.column.PackedBlobs;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.FixedBitSet;

/** Writes segments, and images of shards, to another JVM. */
public final class SegmentCodec {
  private SegmentCodec() {}

  public static void writeSegment(Output output, Segment segment) {
    output.writeVarInt(segment.docCount(), true);
    output.writeVarInt(segment.paths().size(), true);
    for (String path : segment.paths()) {
      output.writeString(path);
      ColumnCodec.write(segment.column(path), output);
    }
    writeBlobs(output, segment.ids(), segment.docCount());
    writeBlobs(output, segment.sources(), segment.docCount());
  }

  public static Segment readSegment(Input input) {
    int docCount = input.readVarInt(true);
    Map<String, Column> columns = new HashMap<>();
    for (int left = input.readVarInt(true); left > 0; left--) {
      columns.put(input.readString(), ColumnCodec.read(docCount, input));
    }
    PackedBlobs ids = new PackedBlobs();
    CompressedBlobs sources = new CompressedBlobs();
    return Segment.of(
        docCount,
        columns,
        readBlobs(input, docCount, ids::add) ? ids.trim() : Blobs.NONE,
        readBlobs(input, docCount, sources::add) ? sources.trim() : Blobs.NONE);
  }

  public static void writeImage(Output output, ShardImage image) {
    output.writeVarInt(image.parts.size(), true);
    for (SegmentSnapshot part : image.parts) {
      writeSegment(output, part.segment());
      FixedBitSet live = part.live();
      output.writeBoolean(live != null);
      if (live != null) {
        output.writeLongs(live.getBits(), 0, FixedBitSet.bits2words(live.length()));
      }
    }
    output.writeVarInt(image.tombstones.size(), true);
    image.tombstones.forEach(
        (id, tombstone) -> {
          output.writeString(id);
          output.writeLong(tombstone.stamp().version());
          output.writeLong(tombstone.stamp().seqNo());
          output.writeLong(tombstone.stamp().primaryTerm());
          output.writeLong(tombstone.atMillis());
        });
    output.writeLong(image.nextSeqNo);

    output.writeString(image.order.name());
  }

  public static ShardImage readImage(Input input) {
    List<SegmentSnapshot> parts = new ArrayList<>();
    for (int left = input.readVarInt(true); left > 0; left--) {
      Segment segment = readSegment(input);
      int docCount = segment.docCount();
      FixedBitSet live =
          input.readBoolean()
              ? new FixedBitSet(input.readLongs(FixedBitSet.bits2words(docCount)), docCount)
              : null;
      parts.add(SegmentSnapshot.of(segment, live));
    }
    Map<String, Tombstones.Tombstone> tombstones = new LinkedHashMap<>();
    for (int left = input.readVarInt(true); left > 0; left--) {
      tombstones.put(
          input.readString(),
          new Tombstones.Tombstone(
              new DocVersion(input.readLong(), input.readLong(), input.readLong()),
              input.readLong()));
    }
    return new ShardImage(
        parts, tombstones, input.readLong(), SegmentOrder.valueOf(input.readString()));
  }

  private static void writeBlobs(Output output, Blobs blobs, int docCount) {
    boolean any = !blobs.equals(Blobs.NONE);
    output.writeBoolean(any);
    for (int doc = 0; any && doc < docCount; doc++) {
      ColumnCodec.writeBytes(blobs.get(doc), output);
    }
  }

  /** False if there were none. */
  private static boolean readBlobs(Input input, int docCount, Consumer<BytesRef> into) {
    boolean any = input.readBoolean();
    for (int doc = 0; any && doc < docCount; doc++) {
      into.accept(ColumnCodec.readBytes(input));
    }
    return any;
  }
}
