package dev.shardlab.script.compiler;

import dev.shardlab.script.runtime.Batch;
import dev.shardlab.script.runtime.Kernel;
import dev.shardlab.script.runtime.Kind;
import dev.shardlab.script.runtime.ScriptNode;
import dev.shardlab.script.runtime.Variable;
import dev.shardlab.script.syntax.Type;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.function.Function;
import org.apache.lucene.util.ArrayUtil;
import org.jspecify.annotations.Nullable;

/**
 * The ways to combine batches. They share scratch arrays, so memory grows only with an expression's
 * depth.
 */
final class Batches {
  record Typed(Kind kind, Batch batch) {}

  private record Same(long value) implements Batch {
    @Override
    public void read(int[] docs, int count, long[] into) {
      Arrays.fill(into, 0, count, value);
    }
  }

  private final Deque<long[]> spareValues = new ArrayDeque<>();
  private final Deque<int[]> spareDocs = new ArrayDeque<>();

  static Typed constant(ScriptNode node) {
    return new Typed(node.kind(), new Same(evaluate(node, node.kind())));
  }

  /** A number as a double. */
  static Typed widened(Typed number) {
    Batch batch = number.batch();
    if (!number.kind().isWhole()) {
      return new Typed(Kind.DOUBLE, batch);
    }
    return new Typed(
        Kind.DOUBLE,
        batch instanceof Same same
            ? new Same(Kernel.bits((double) same.value()))
            : (docs, count, into) -> {
              batch.read(docs, count, into);
              for (int i = 0; i < count; i++) {
                into[i] = Kernel.bits((double) into[i]);
              }
            });
  }

  Batch combined(Batch left, Batch right, Kernel kernel) {
    return (docs, count, into) -> {
      left.read(docs, count, into);
      long[] others = takeValues(count);
      right.read(docs, count, others);
      kernel.apply(into, others, count);
      spareValues.push(others);
    };
  }

  /**
   * Any operation on one or two numbers, by running its plain node on each value in turn.
   *
   * @param operation makes that node from its operands, or gives null if there is none
   */
  @Nullable Typed lifted(
      List<Typed> operands, Function<List<ScriptNode>, @Nullable ScriptNode> operation) {
    List<Variable> inputs =
        operands.stream().map(one -> new Variable(Type.DEF, one.kind())).toList();
    ScriptNode node = operation.apply(List.copyOf(inputs));
    if (node == null || node.kind() == Kind.OBJECT) {
      return null;
    }
    Kind kind = node.kind();
    Variable first = inputs.get(0);
    Variable last = inputs.get(inputs.size() - 1);
    Kernel kernel =
        (left, right, count) -> {
          for (int i = 0; i < count; i++) {
            load(last, right[i]);
            load(first, left[i]);
            left[i] = evaluate(node, kind);
          }
        };
    Batch second = operands.size() == 1 ? new Same(0) : operands.get(1).batch();
    return new Typed(kind, combined(operands.get(0).batch(), second, kernel));
  }

  /** Each branch sees only its own documents, so the condition can guard it. */
  Batch branched(Batch condition, Batch then, Batch otherwise) {
    return (docs, count, into) -> {
      long[] flags = takeValues(count);
      condition.read(docs, count, flags);
      readWhere(flags, 1, then, docs, count, into);
      readWhere(flags, 0, otherwise, docs, count, into);
      spareValues.push(flags);
    };
  }

  private void readWhere(
      long[] flags, long wanted, Batch branch, int[] docs, int count, long[] into) {
    int[] rows = takeDocs(count);
    int[] chosen = takeDocs(count);
    int size = 0;
    for (int i = 0; i < count; i++) {
      rows[size] = i;
      chosen[size] = docs[i];
      size += (int) (flags[i] ^ wanted ^ 1);
    }
    long[] values = takeValues(size);
    branch.read(chosen, size, values);
    for (int i = 0; i < size; i++) {
      into[rows[i]] = values[i];
    }
    spareValues.push(values);
    spareDocs.push(chosen);
    spareDocs.push(rows);
  }

  private long[] takeValues(int count) {
    return spareValues.isEmpty() ? new long[count] : ArrayUtil.growNoCopy(spareValues.pop(), count);
  }

  private int[] takeDocs(int count) {
    return spareDocs.isEmpty() ? new int[count] : ArrayUtil.growNoCopy(spareDocs.pop(), count);
  }

  /** Sets both, since a variable reads only the one for its kind. */
  private static void load(Variable variable, long value) {
    variable.setLong(value);
    variable.setDouble(Kernel.number(value));
  }

  private static long evaluate(ScriptNode node, Kind kind) {
    if (kind == Kind.BOOLEAN) {
      return node.test() ? 1 : 0;
    }
    return kind.isWhole() ? node.asLong() : Kernel.bits(node.asDouble());
  }
}
