package dev.shardlab.aggregation.bucket;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.shardlab.aggregation.RowBlock;
import dev.shardlab.aggregation.values.Values;
import dev.shardlab.aggregation.values.ValuesByRow;
import dev.shardlab.column.Dictionary;
import dev.shardlab.column.Encoding;
import dev.shardlab.engine.BucketTraits;
import dev.shardlab.engine.EngineException;
import dev.shardlab.field.ValueType;
import dev.shardlab.format.ValueFormat;
import dev.shardlab.geo.GeoTile;
import dev.shardlab.query.ShardContext;
import dev.shardlab.time.Rounding;
import java.util.Arrays;
import java.util.OptionalLong;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;

/** A composite's source on one shard. It turns values into long keys, and those into text. */
final class CompositeColumn {
  private final CompositeSource source;
  private final Values values;
  private final ValuesByRow runs;
  private final Encoding keyEncoding;
  private final ValueFormat format;
  private final boolean mustReadBack;
  private final boolean unmappedIsString;
  private final boolean followsMissingOrder;
  private final boolean hasAfterKey;
  private long[] keys = {};
  private int[] starts = {};
  private int[] valueStarts = {};

  // The page starts after this key. A term that the shard lacks sorts just before {@code afterKey}.
  private boolean afterIsMissing;
  private long afterKey;
  private boolean afterIsBelowKey;
  private @Nullable BytesRef afterTerm;

  CompositeColumn(CompositeSource source, @Nullable JsonNode after, ShardContext shard) {
    this.source = source;
    this.hasAfterKey = after != null && !after.isNull();
    this.values = source.bind(shard);
    this.runs = new ValuesByRow(values);
    this.unmappedIsString = shard.engine().has(BucketTraits.UNMAPPED_COMPOSITE_KEY_IS_A_STRING);
    this.mustReadBack = shard.engine().has(BucketTraits.COMPOSITE_KEYS_MUST_READ_BACK);
    this.followsMissingOrder =
        source.missingSign() != 0
            && !shard.exact()
            && shard.engine().has(BucketTraits.MISSING_ORDER_DECIDES_AFTER);
    boolean ofTerms = source.keys() instanceof CompositeSource.Terms;
    boolean ofNumbers = source.keys() instanceof CompositeSource.Numbers;
    if (ofNumbers || (ofTerms && values.encoding().isFloatingPoint())) {
      keyEncoding = Encoding.DOUBLE;
    } else {
      keyEncoding = ofTerms ? values.encoding() : Encoding.LONG;
    }
    boolean showsMillis =
        !ofNumbers
            && source.values().format() == null
            && (values.type() == ValueType.DATE || !ofTerms);
    this.format = showsMillis ? new ValueFormat.Raw() : values.format();
    if (after != null) {
      try {
        readAfter(after);
      } catch (EngineException e) {
        throw e.isPlain() && shard.engine().has(BucketTraits.BAD_AFTER_IS_A_PARSE_ERROR)
            ? EngineException.badRequest(
                "parse_exception",
                "Cannot set the after key of [%s]: %s".formatted(source.name(), e.reason()))
            : e;
      }
    }
  }

  CompositeSource source() {
    return source;
  }

  Values values() {
    return values;
  }

  /**
   * Whether keys, as longs, are in the order of what they stand for. A script's strings are not.
   */
  boolean isOrdered() {
    return !keyEncoding.hasDictionary() || values.dictionary() != null;
  }

  /** Fills {@link #keys} and {@link #starts}. */
  void read(RowBlock block) {
    int count = runs.read(block);
    keys = values.longs();
    valueStarts = runs.starts();
    starts = valueStarts;
    if (source.keys() instanceof CompositeSource.Tiles tiles) {
      readTiles(tiles.cells(), block.count());
    } else if (source.keys() instanceof CompositeSource.Dates dates) {
      roundDates(dates.rounding(), count);
    } else if (!(source.keys() instanceof CompositeSource.Terms)
        || !keyEncoding.equals(values.encoding())) {
      for (int i = 0; i < count; i++) {
        keys[i] = key(keys[i]);
      }
    }
  }

  long[] keys() {
    return keys;
  }

  /**
   * Row i has the keys from {@code starts()[i]} up to {@code starts()[i + 1]}, repeats adjacent.
   */
  int[] starts() {
    return starts;
  }

  /** Whether row i has just the key at index i. */
  boolean hasOneEach() {
    return runs.hasOneEach() && !(source.keys() instanceof CompositeSource.Tiles);
  }

  /**
   * Empty on a first page, and after the missing key. Only for keys that are {@link #isOrdered}.
   */
  OptionalLong afterKey() {
    return hasAfterKey ? OptionalLong.of(afterKey) : OptionalLong.empty();
  }

  /** Whether a row goes under the missing key. A point out of bounds goes under none. */
  boolean isMissing(int row) {
    return source.missingSign() != 0 && valueStarts[row] == valueStarts[row + 1];
  }

  /** Not for tiles. A greater value never has a lesser key. */
  long key(long value) {
    if (source.keys() instanceof CompositeSource.Dates dates) {
      return dates.rounding().round(DateIntervals.millis(value, values.encoding()));
    }
    if (!keyEncoding.isFloatingPoint()) {
      return value;
    }
    double number = values.encoding().toDouble(value);
    return Encoding.encodeDouble(
        source.keys() instanceof CompositeSource.Numbers numbers
            ? Math.floor(number / numbers.interval()) * numbers.interval()
            : number);
  }

  /** The order of two buckets. */
  int compare(boolean leftIsMissing, long left, boolean rightIsMissing, long right) {
    if (leftIsMissing || rightIsMissing) {
      return source.compareMissing(leftIsMissing, rightIsMissing);
    }
    return source.directed(isOrdered() ? Long.compare(left, right) : values.compare(left, right));
  }

  int compareToAfter(boolean isMissing, long key) {
    if (isMissing || afterIsMissing) {
      return source.compareMissing(isMissing, afterIsMissing);
    }
    if (afterTerm != null) {
      return source.directed(values.term(key).compareTo(afterTerm));
    }
    if (key == afterKey && afterIsBelowKey) {
      return followsMissingOrder ? -source.missingSign() : source.directed(1);
    }
    return source.directed(Long.compare(key, afterKey));
  }

  Composite.Part part(long key) {
    JsonNodeFactory nodes = JsonNodeFactory.instance;
    if (keyEncoding.hasDictionary()) {
      BytesRef term = BytesRef.deepCopyOf(values.term(key));
      return new Composite.Part(term, nodes.nullNode(), nodes.textNode(format.format(term)));
    }
    JsonNode number =
        switch (keyEncoding.kind()) {
          case DOUBLE -> nodes.numberNode(keyEncoding.toDouble(key));
          case UNSIGNED_LONG -> nodes.numberNode(ValueFormat.UnsignedLong.toBigInteger(key));
          default -> nodes.numberNode(key);
        };
    if (source.keys() instanceof CompositeSource.Tiles tiles) {
      return new Composite.Part(null, number, nodes.textNode(tiles.cells().print(key)));
    }

    if (format.isRaw()) {
      return new Composite.Part(null, number, number);
    }
    String text = number.isDouble() ? format.format(number.asDouble()) : format.format(key);
    return new Composite.Part(
        null,
        number,
        format.typed(text),
        mustReadBack
            && format.parseLong(text, false, CompositeColumn::refuseNow) != number.asLong());
  }

  /** Dates come mostly in order, so the last one's period usually holds the next. */
  private void roundDates(Rounding rounding, int count) {
    long from = Long.MAX_VALUE;
    long end = Long.MAX_VALUE;
    long key = 0;
    for (int i = 0; i < count; i++) {
      long millis = DateIntervals.millis(keys[i], values.encoding());
      if (millis < from || millis >= end) {
        from = millis;
        end = rounding.endOfRun(millis);
        key = rounding.round(millis);
      }
      keys[i] = key;
    }
  }

  private void readTiles(GeoCells cells, int rows) {
    int[] kept = new int[rows + 1];
    int count = 0;
    for (int row = 0; row < rows; row++) {
      for (int i = starts[row]; i < starts[row + 1]; i++) {
        if (cells.keeps(keys[i])) {
          keys[count++] = cells.cell(keys[i]);
        }
      }
      kept[row + 1] = count;
      Arrays.sort(keys, kept[row], count);
    }
    starts = kept;
  }

  private void readAfter(JsonNode after) {
    String text = after.asText();
    if (after.isNull()) {
      afterIsMissing = true;
    } else if (source.keys() instanceof CompositeSource.Tiles) {
      afterKey = after.isNumber() ? after.asLong() : GeoTile.parse(text);
    } else if (keyEncoding.isFloatingPoint()) {
      afterKey =
          Encoding.encodeDouble(
              after.isNumber()
                  ? after.asDouble()
                  : format.parseDouble(text, false, CompositeColumn::refuseNow));
    } else if (!keyEncoding.hasDictionary()) {
      afterKey = format.parseLong(text, false, CompositeColumn::refuseNow);
    } else if (!after.isTextual() && (values.isMapped() || unmappedIsString)) {
      throw EngineException.illegalArgument(
          "invalid value for [after." + source.name() + "], expected string, got " + after);
    } else {
      readAfterTerm(format.parseBytes(text));
    }
  }

  private void readAfterTerm(BytesRef term) {
    Dictionary terms = values.dictionary();
    if (terms == null) {
      afterTerm = term;
    } else {
      int ordinal = terms.find(term);
      afterIsBelowKey = ordinal < 0;
      afterKey = afterIsBelowKey ? ~ordinal : ordinal;
    }
  }

  private static long refuseNow() {
    throw EngineException.badRequest("parse_exception", "now() is not supported in [after] key");
  }
}
