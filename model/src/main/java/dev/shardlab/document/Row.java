package dev.shardlab.document;

import dev.shardlab.column.ColumnBuilder;
import java.util.Arrays;
import java.util.Map;
import org.apache.lucene.util.ArrayUtil;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;

/** The values of one top-level or nested document, held back until all of it has parsed. */
final class Row {
  /** The column that a value is for. Full text keeps its repeats and its order. */
  record ColumnName(String path, boolean keepsRepeats) {}

  private static final int NUMBER = -1;

  private final @Nullable Row parent;
  private final @Nullable String nestedPath;
  private final BytesRef view = new BytesRef();
  private ColumnName[] names = new ColumnName[8];

  /** A number, or where a term starts in {@link #bytes}. */
  private long[] values = new long[8];

  private int[] lengths = new int[8];
  private byte[] bytes = new byte[64];

  private int size;
  private int bytesUsed;

  Row(@Nullable Row parent, @Nullable String nestedPath) {
    this.parent = parent;
    this.nestedPath = nestedPath;
  }

  @Nullable Row parent() {
    return parent;
  }

  @Nullable String nestedPath() {
    return nestedPath;
  }

  /** This row or the one above it that holds the fields of a nested path; else the top one. */
  Row enclosing(@Nullable String path) {
    return parent == null || (path != null && path.equals(nestedPath))
        ? this
        : parent.enclosing(path);
  }

  void clear() {
    size = 0;
    bytesUsed = 0;
  }

  void add(ColumnName name, long number) {
    append(name, number, NUMBER);
  }

  void add(ColumnName name, BytesRef term) {
    bytes = ArrayUtil.grow(bytes, bytesUsed + term.length);
    System.arraycopy(term.bytes, term.offset, bytes, bytesUsed, term.length);
    append(name, bytesUsed, term.length);
    bytesUsed += term.length;
  }

  void addAll(Row other) {
    for (int i = 0; i < other.size; i++) {
      if (other.lengths[i] == NUMBER) {
        add(other.names[i], other.values[i]);
      } else {
        add(other.names[i], other.term(i));
      }
    }
  }

  void writeTo(Map<String, ColumnBuilder> columns, int doc) {
    for (int i = 0; i < size; i++) {
      ColumnBuilder column = columns.get(names[i].path());
      if (column == null) {
        column = names[i].keepsRepeats() ? ColumnBuilder.inGivenOrder() : new ColumnBuilder();
        columns.put(names[i].path(), column);
      }
      if (lengths[i] == NUMBER) {
        column.add(doc, values[i]);
      } else {
        column.add(doc, term(i));
      }
    }
  }

  boolean has(ColumnName name) {
    return Arrays.asList(names).subList(0, size).contains(name);
  }

  /** A mark for {@link #truncate}. */
  int size() {
    return size;
  }

  void truncate(int mark) {
    size = mark;
  }

  private BytesRef term(int index) {
    view.bytes = bytes;
    view.offset = (int) values[index];
    view.length = lengths[index];
    return view;
  }

  private void append(ColumnName name, long value, int length) {
    if (size == names.length) {
      names = Arrays.copyOf(names, size * 2);
      values = Arrays.copyOf(values, size * 2);
      lengths = Arrays.copyOf(lengths, size * 2);
    }
    names[size] = name;
    values[size] = value;
    lengths[size++] = length;
  }
}
