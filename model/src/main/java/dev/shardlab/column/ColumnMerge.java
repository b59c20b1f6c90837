package dev.shardlab.column;

import java.util.List;

/** Joins chosen documents of several columns into one, as a segment merge needs. */
final class ColumnMerge {
  private final List<Column> columns;
  private final List<int[]> docs;
  private final GlobalOrdinals ordinals;

  ColumnMerge(List<Column> columns, List<int[]> docs) {
    this.columns = columns;
    this.docs = docs;
    this.ordinals = GlobalOrdinals.of(columns.stream().map(Column::dictionary).toList());
  }

  Column run() {
    if (columns.stream().allMatch(Column::isDense)
        && docs.stream().anyMatch(some -> some.length > 0)) {
      return mergeDense();
    }
    ColumnBuilder merged = ColumnBuilder.inGivenOrder();
    Dictionary all = ordinals.dictionary();
    if (all.size() == 0) {
      return merged.build(forEachValue((doc, column, value) -> merged.add(doc, value)));
    }
    int docCount =
        forEachValue((doc, column, value) -> merged.add(doc, ordinals.global(column, (int) value)));
    return merged.build(docCount, all, false).withoutUnusedTerms();
  }

  /** Where every document has one value, the values are copied a part at a time. */
  private Column mergeDense() {
    long[] merged = new long[docs.stream().mapToInt(some -> some.length).sum()];
    long[] part = new long[docs.stream().mapToInt(some -> some.length).max().orElse(0)];
    int size = 0;
    for (int i = 0; i < columns.size(); i++) {
      int count = docs.get(i).length;
      columns.get(i).read(docs.get(i), count, part);
      int[] toGlobal = ordinals.toGlobal(i);
      for (int at = 0; at < count; at++) {
        merged[size + at] = toGlobal == null ? part[at] : toGlobal[(int) part[at]];
      }
      size += count;
    }
    return Column.of(size, merged, size, null, ordinals.dictionary()).withoutUnusedTerms();
  }

  /** Visits the chosen values under their new document numbers, and returns the document count. */
  private int forEachValue(Visitor visitor) {
    int mergedDoc = 0;
    for (int i = 0; i < columns.size(); i++) {
      Column column = columns.get(i);
      for (int doc : docs.get(i)) {
        for (int index = column.start(doc); index < column.end(doc); index++) {
          visitor.visit(mergedDoc, i, column.value(index));
        }
        mergedDoc++;
      }
    }
    return mergedDoc;
  }

  private interface Visitor {
    void visit(int mergedDoc, int column, long value);
  }
}
