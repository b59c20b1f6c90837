package dev.shardlab.segment;

import com.carrotsearch.hppc.IntArrayList;
import dev.shardlab.column.Blobs;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import net.jpountz.lz4.LZ4Compressor;
import net.jpountz.lz4.LZ4Factory;
import org.apache.lucene.util.ArrayUtil;
import org.apache.lucene.util.BitUtil;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;

/**
 * Blobs in LZ4 blocks, each blob after its length. The last block stays uncompressed, so a small
 * segment never compresses. Grows until {@link #trim}, and may be shared after it.
 */
final class CompressedBlobs implements Blobs {
  /** Larger blocks compress little better, and one blob costs the inflating of its whole block. */
  private static final int BLOCK_BYTES = 16 * 1024;

  private record Chunk(byte[] compressed, int length, int count) {}

  private record Inflated(Chunk block, byte[] bytes, int[] starts) {}

  private final List<Chunk> blocks = new ArrayList<>();

  /** Each block's first document, and last that of the open block. */
  private final IntArrayList firstDocs = IntArrayList.from(0);

  private byte[] open = BytesRef.EMPTY_BYTES;
  private int[] openStarts = new int[1];
  private int openCount;
  private byte[] scratch = BytesRef.EMPTY_BYTES;

  /** Makes reading in order cheap. Threads may overwrite each other's, which only costs time. */
  private volatile @Nullable Inflated lastRead;

  void add(BytesRef blob) {
    int start = openStarts[openCount];
    int end = start + Integer.BYTES + blob.length;
    open = ArrayUtil.grow(open, end);
    openStarts = ArrayUtil.grow(openStarts, openCount + 2);
    BitUtil.VH_LE_INT.set(open, start, blob.length);
    System.arraycopy(blob.bytes, blob.offset, open, start + Integer.BYTES, blob.length);
    openStarts[++openCount] = end;
    if (end >= BLOCK_BYTES) {
      compressOpenBlock();
    }
  }

  /** Appends all of another's blobs, and shares its full blocks. */
  void addAll(CompressedBlobs other) {
    if (openCount > 0 && !other.blocks.isEmpty()) {
      compressOpenBlock();
    }
    other.blocks.forEach(this::append);
    for (int i = 0; i < other.openCount; i++) {
      add(slice(other.open, other.openStarts, i));
    }
  }

  CompressedBlobs trim() {
    open = Arrays.copyOf(open, openStarts[openCount]);
    scratch = BytesRef.EMPTY_BYTES;
    return this;
  }

  @Override
  public BytesRef get(int doc) {
    int found = Arrays.binarySearch(firstDocs.buffer, 0, firstDocs.size(), doc);
    int block = found >= 0 ? found : -found - 2;
    int index = doc - firstDocs.get(block);
    if (block == blocks.size()) {
      return slice(open, openStarts, index);
    }
    Inflated inflated = inflate(blocks.get(block));
    return slice(inflated.bytes(), inflated.starts(), index);
  }

  @Override
  public long sizeInBytes() {
    return open.length + blocks.stream().mapToLong(block -> block.compressed().length).sum();
  }

  private void compressOpenBlock() {
    LZ4Compressor compressor = LZ4Factory.fastestInstance().fastCompressor();
    int length = openStarts[openCount];
    scratch = ArrayUtil.growNoCopy(scratch, compressor.maxCompressedLength(length));
    int compressed = compressor.compress(open, 0, length, scratch, 0);
    append(new Chunk(Arrays.copyOf(scratch, compressed), length, openCount));
    openCount = 0;
  }

  private void append(Chunk block) {
    firstDocs.add(firstDocs.get(blocks.size()) + block.count());
    blocks.add(block);
  }

  private Inflated inflate(Chunk block) {
    Inflated inflated = lastRead;
    if (inflated == null || inflated.block().compressed() != block.compressed()) {
      byte[] bytes = new byte[block.length()];
      LZ4Factory.fastestInstance().safeDecompressor().decompress(block.compressed(), bytes);
      int[] starts = new int[block.count() + 1];
      for (int i = 0; i < block.count(); i++) {
        starts[i + 1] = starts[i] + Integer.BYTES + (int) BitUtil.VH_LE_INT.get(bytes, starts[i]);
      }
      inflated = new Inflated(block, bytes, starts);
      lastRead = inflated;
    }
    return inflated;
  }

  private static BytesRef slice(byte[] bytes, int[] starts, int index) {
    int start = starts[index] + Integer.BYTES;
    return new BytesRef(bytes, start, starts[index + 1] - start);
  }
}
