package dev.shardlab.aggregation.values;

import dev.shardlab.aggregation.RowBlock;
import dev.shardlab.column.Encoding;
import dev.shardlab.column.TermTable;
import dev.shardlab.engine.EngineException;
import dev.shardlab.field.ValueType;
import dev.shardlab.format.ValueFormat;
import dev.shardlab.memory.AllocationTracker;
import dev.shardlab.query.ShardContext;
import dev.shardlab.script.DocScript;
import dev.shardlab.script.Script;
import dev.shardlab.segment.Effort;
import java.time.ZonedDateTime;
import java.util.Arrays;
import java.util.Collection;
import java.util.OptionalLong;
import org.apache.lucene.util.ArrayUtil;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.BytesRefBuilder;
import org.jspecify.annotations.Nullable;

/** What a script returns for each document or, given a field, for each of its values. */
final class ScriptValues extends Values {
  /** One run may loop for milliseconds, so a whole block is too long to go unchecked. */
  private static final int RUNS_PER_CHECK = 64;

  private final ShardContext shard;
  private final DocScript script;
  private final @Nullable Values field;
  private final TermTable terms = new TermTable();
  private final BytesRefBuilder utf8 = new BytesRefBuilder();
  private final AllocationTracker termBytes;
  private int termCount;
  private final MemoizedFunction encoded;
  private int segment = -1;

  ScriptValues(
      ShardContext shard,
      Script script,
      @Nullable Values field,
      ValueType type,
      Encoding encoding,
      ValueFormat format) {
    super(type, encoding, format);
    if (!ValueType.TERMS.contains(type)) {
      throw EngineException.unsupported("a script over values of the type " + type);
    }
    this.script = shard.queries().bind(script);
    this.shard = shard;
    this.termBytes = new AllocationTracker(shard.budget().breaker());
    this.field = field;
    this.encoded = new MemoizedFunction(code -> encode(this.script.result(code)));
  }

  @Override
  public RowBlock read(RowBlock block) {
    if (block.segment() != segment) {
      segment = block.segment();
      shard.queries().position(script, segment);
    }
    RowBlock inputs = field == null ? block : field.read(block);
    shard.effort().add(Effort.Unit.SCRIPTED, inputs.count());
    if (field == null && !inputs.mayRepeat() && readAllAtOnce(inputs)) {
      return inputs;
    }
    if (script.isNumeric() && encoding().isFloatingPoint() && !inputs.mayRepeat()) {
      return readOneNumberEach(inputs);
    }
    int[] docs = inputs.docs();
    int[] buckets = inputs.buckets();
    clearRows(inputs);
    int firstOfDoc = 0;
    for (int i = 0; i < inputs.count(); i++) {
      if (i > 0 && (docs[i] != docs[i - 1] || buckets[i] != buckets[i - 1])) {
        sortSince(firstOfDoc);
        firstOfDoc = rows.count();
      }
      prepareRun(i);
      addResult(docs[i], buckets[i], script.run(docs[i]));
    }
    sortSince(firstOfDoc);
    return rows;
  }

  @Override
  public long min() {
    return encoding().hasDictionary() ? 0 : Long.MIN_VALUE;
  }

  @Override
  public long max() {
    return Long.MAX_VALUE;
  }

  @Override
  public BytesRef term(long value) {
    return terms.term((int) value);
  }

  /** The number that stands for this string. */
  long number(BytesRef term) {
    int number = terms.add(term);
    if (number == termCount) {
      termCount++;
      termBytes.add(2L * term.length); // The table doubles as it grows.
    }
    return number;
  }

  private boolean readAllAtOnce(RowBlock inputs) {
    longs = ArrayUtil.growNoCopy(longs, inputs.count());
    int[] docs = inputs.docs();
    if (script.runEachDistinct(docs, inputs.count(), longs, this::singleValue)) {
      return true;
    } else if (encoding().isFloatingPoint()) {
      return script.runAllAsDoubles(docs, inputs.count(), longs);
    } else if (script.runAll(docs, inputs.count(), longs)) {
      encoded.apply(longs, inputs.count());
      return true;
    }
    return false;
  }

  private OptionalLong singleValue(int doc) {
    shard.budget().check();
    Object result = script.run(doc);
    return result == null || result instanceof Collection
        ? OptionalLong.empty()
        : OptionalLong.of(encode(result));
  }

  private RowBlock readOneNumberEach(RowBlock inputs) {
    int[] docs = inputs.docs();
    longs = ArrayUtil.growNoCopy(longs, inputs.count());
    for (int i = 0; i < inputs.count(); i++) {
      prepareRun(i);
      longs[i] = Encoding.encodeDouble(script.runAsDouble(docs[i]));
    }
    return inputs;
  }

  private void prepareRun(int index) {
    if (index % RUNS_PER_CHECK == 0) {
      shard.budget().check();
    }
    if (field == null) {
      return;
    }
    long value = field.longs()[index];
    if (field.encoding().hasDictionary()) {
      script.setValue(field.format().format(field.term(value)));
    } else if (encoding().isFloatingPoint()) {
      script.setValue(field.encoding().toDouble(value));
    } else {
      script.setValue(
          field.encoding().equals(Encoding.LONG) ? value : (long) field.encoding().toDouble(value));
    }
  }

  private void addResult(int doc, int bucket, @Nullable Object result) {
    if (result instanceof Collection<?> many) {
      shard.budget().reserveRows((double) rows.count() + many.size());
      for (Object one : many) {
        if (one != null) {
          addRow(doc, bucket, encode(one));
        }
      }
    } else if (result != null) {
      addRow(doc, bucket, encode(result));
    }
  }

  private void sortSince(int first) {
    if (rows.count() - first > 1) {
      Arrays.sort(longs, first, rows.count());
      rows.markRepeats();
    }
  }

  private long encode(Object result) {
    if (encoding().hasDictionary() && !format().isRaw()) {
      return number(format().parseBytes(result.toString()));
    }
    if (encoding().hasDictionary()) {
      utf8.copyChars(result.toString());
      return number(utf8.get());
    }
    Number number = toNumber(result);
    return encoding().isFloatingPoint()
        ? Encoding.encodeDouble(number.doubleValue())
        : number.longValue();
  }

  private static Number toNumber(Object result) {
    if (result instanceof Number number) {
      return number;
    }
    if (result instanceof ZonedDateTime date) {
      return date.toInstant().toEpochMilli();
    }
    if (result instanceof Boolean flag) {
      return flag ? 1 : 0;
    }
    throw EngineException.badRequest(
        "aggregation_execution_exception",
        "Unsupported script value [" + result + "], expected a number, date, or boolean");
  }
}
