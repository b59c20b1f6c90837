package dev.shardlab.input;

import com.carrotsearch.hppc.IntArrayList;
import dev.shardlab.column.Column;
import dev.shardlab.column.ColumnBuilder;
import dev.shardlab.column.TermTable;
import dev.shardlab.document.FieldColumns;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.FixedBitSet;
import org.jspecify.annotations.Nullable;

/**
 * All that a file has at one path: a list of {@link RawValue}s, and the documents that have each.
 */
final class RawColumn {
  /**
   * After so many different values, a column of numbers or dates in which few repeat stops looking
   * them up. Terms go on, because sorting their repeats would cost more.
   */
  private static final int TRIAL_VALUES = 1 << 17;

  private final TermTable values = new TermTable();
  private final IntArrayList numbers = new IntArrayList();
  private final boolean mustFindRepeats;

  /** The document of each of the numbers; null for as long as number i belongs to document i. */
  private @Nullable IntArrayList docs;

  private boolean looksUp = true;
  private boolean hadArrays;
  private boolean hadObjects;

  RawColumn(boolean mustFindRepeats) {
    this.mustFindRepeats = mustFindRepeats;
  }

  void addAll(RawValues more, int firstDoc) {
    hadArrays |= more.hadArrays();
    hadObjects |= more.hadObjects();
    looksUp &=
        mustFindRepeats
            || values.size() < TRIAL_VALUES
            || values.size() < numbers.size() / 4 * 3
            || !startsAsNumber();
    if (docs != null || !more.hasOneEach() || firstDoc != numbers.size()) {
      for (int index = 0; index < more.size(); index++) {
        docs().add(firstDoc + more.doc(index));
      }
    }
    if (looksUp) {
      more.lookUp(values, numbers);
    } else {
      BytesRef raw = new BytesRef();
      for (int index = 0; index < more.size(); index++) {
        numbers.add(values.append(more.get(index, raw)));
      }
    }
  }

  /** How many values the documents have, repeats included. */
  int size() {
    return numbers.size();
  }

  int listSize() {
    return values.size();
  }

  /** One of the list, in which a value may be more than once. */
  BytesRef listed(int number) {
    return values.term(number);
  }

  boolean hadArrays() {
    return hadArrays;
  }

  boolean hadObjects() {
    return hadObjects;
  }

  long sizeInBytes() {
    return values.sizeInBytes() + (long) Integer.BYTES * numbers.size() * (docs == null ? 1 : 2);
  }

  /**
   * The columns of a field that was given the whole list.
   *
   * @param level the documents that can have it; null for all
   */
  Map<String, Column> build(FieldColumns field, @Nullable FixedBitSet level, int docCount) {
    return field.build(numbers.toArray(), owners(level, docCount), docCount);
  }

  /** The same for strings that are terms as they stand. */
  Column buildTerms(@Nullable FixedBitSet level, int docCount) {
    ColumnBuilder terms = new ColumnBuilder();
    for (int number = 0; number < listSize(); number++) {
      terms.add(number, RawValue.text(listed(number)));
    }
    return terms.buildFrom(listSize(), numbers.toArray(), owners(level, docCount), docCount);
  }

  private int @Nullable [] owners(@Nullable FixedBitSet level, int docCount) {
    if (level == null) {
      return docs == null && size() == docCount ? null : docs().toArray();
    }
    int[] owners = docs().toArray();
    for (int index = 0; index < owners.length; index++) {
      owners[index] = level.nextSetBit(owners[index]);
    }
    return owners;
  }

  private boolean startsAsNumber() {
    BytesRef first = RawValue.text(values.term(0));
    return first.length > 0
        && (first.bytes[first.offset] == '-' || Character.isDigit(first.bytes[first.offset]));
  }

  private IntArrayList docs() {
    if (docs == null) {
      docs = IntArrayList.from(IntStream.range(0, numbers.size()).toArray());
    }
    return docs;
  }
}
