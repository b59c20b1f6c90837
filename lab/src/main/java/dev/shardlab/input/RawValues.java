package dev.shardlab.input;

import com.carrotsearch.hppc.IntArrayList;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.shardlab.column.TermTable;
import java.util.Arrays;
import org.apache.lucene.util.ArrayUtil;
import org.apache.lucene.util.BytesRef;

/** What one {@link DocumentBlock} has at one path: {@link RawValue}s, each with its document. */
final class RawValues {
  private final DocumentBlock block;
  private final String path;
  private final BytesRef rawPath;
  private final boolean takesObjects;
  private byte[] bytes = new byte[64];
  private int[] ends = new int[8];
  private int[] docs = new int[8];
  private int size;
  private int used;
  private boolean isListed;
  private boolean hasValue;
  private int firstValue;
  private boolean allStrings = true;
  private boolean hadArrays;
  private boolean hadObjects;

  RawValues(DocumentBlock block, String path, boolean takesObjects) {
    this.block = block;
    this.path = path;
    this.rawPath = RawValue.of(TextNode.valueOf(path));
    this.takesObjects = takesObjects;
  }

  String path() {
    return path;
  }

  /** The path as a {@link RawValue}. */
  BytesRef rawPath() {
    return rawPath;
  }

  /** Whether an object here is a single value, as a point is. */
  boolean takesObjects() {
    return takesObjects;
  }

  int size() {
    return size;
  }

  /** Points the view at a value, and returns it. */
  BytesRef get(int index, BytesRef view) {
    view.bytes = bytes;
    view.offset = index == 0 ? 0 : ends[index - 1];
    view.length = ends[index] - view.offset;
    return view;
  }

  /** Adds each value's number in the table to the list. */
  void lookUp(TermTable table, IntArrayList numbers) {
    table.addAll(bytes, ends, size, numbers);
  }

  /** Whether value i belongs to document i. */
  boolean hasOneEach() {
    for (int index = 0; index < size; index++) {
      if (docs[index] != index) {
        return false;
      }
    }
    return true;
  }

  /** How many of the block's documents had ended. The value's own is the next of its level. */
  int doc(int index) {
    return docs[index];
  }

  long position(int index) {
    return block.position(docs[index]);
  }

  /** Of the first value that is not null. */
  long firstPosition() {
    return position(Math.min(firstValue, size - 1));
  }

  /** Nulls aside. */
  boolean allStrings() {
    return allStrings;
  }

  boolean hadArrays() {
    return hadArrays;
  }

  boolean hadObjects() {
    return hadObjects;
  }

  void add(BytesRef raw) {
    add(false, raw.bytes, raw.offset, raw.offset + raw.length);
  }

  /** Gives the block's unfinished document these bytes: a string's text, or else a raw value. */
  void add(boolean isText, byte[] source, int from, int to) {
    if (size == ends.length || used + to - from >= bytes.length) {
      ends = ArrayUtil.grow(ends, size + 1);
      docs = Arrays.copyOf(docs, ends.length);
      bytes = ArrayUtil.grow(bytes, used + to - from + 1);
    }
    int start = used;
    if (isText) {
      bytes[used++] = RawValue.STRING;
    }
    System.arraycopy(source, from, bytes, used, to - from);
    used += to - from;
    ends[size] = used;
    docs[size++] = block.size();
    boolean isNull = bytes[start] == 'n';
    allStrings &= isNull || bytes[start] == RawValue.STRING;
    if (!hasValue) {
      list();
      hasValue = !isNull;
      if (hasValue) {
        firstValue = size - 1;
        block.withValues().add(this);
      }
    }
  }

  void meetArray() {
    hadArrays = true;
    list();
  }

  void meetObject() {
    hadObjects = true;
    list();
  }

  void dropFrom(int doc) {
    while (size > 0 && docs[size - 1] >= doc) {
      size--;
    }
    used = size == 0 ? 0 : ends[size - 1];
  }

  void clear() {
    size = 0;
    used = 0;
    isListed = false;
    hasValue = false;
  }

  private void list() {
    if (!isListed) {
      isListed = true;
      block.met().add(this);
    }
  }
}
