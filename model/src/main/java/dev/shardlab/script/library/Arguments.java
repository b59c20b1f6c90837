package dev.shardlab.script.library;

import dev.shardlab.script.runtime.Budget;
import dev.shardlab.script.runtime.Conversions;
import dev.shardlab.script.runtime.ScriptNode;
import dev.shardlab.script.syntax.Type;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.temporal.TemporalUnit;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.function.LongSupplier;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The arguments of one call in a script, filled again each time that it is made. */
public final class Arguments {
  private final ScriptNode[] nodes;
  private final @Nullable Object[] values;
  private final Budget budget;
  private final LongSupplier clock;

  public Arguments(List<ScriptNode> nodes, Budget budget, LongSupplier clock) {
    this.clock = clock;
    this.nodes = nodes.toArray(new ScriptNode[0]);
    this.values = new Object[nodes.size()];
    this.budget = budget;
  }

  /** Any argument may be hashed, compared or printed, so each is charged here. */
  public Arguments evaluate(@Nullable Object receiver) {
    for (int i = 0; i < nodes.length; i++) {
      values[i] = budget.chargeKey(i == 0 ? receiver : null, nodes[i].get());
    }
    return this;
  }

  public double number(int index) {
    return Conversions.number(get(index)).doubleValue();
  }

  LongSupplier clock() {
    return clock;
  }

  int count() {
    return values.length;
  }

  Budget budget() {
    return budget;
  }

  public @Nullable Object get(int index) {
    return values[index];
  }

  <T> T as(int index, Class<T> type) {
    return Conversions.as(type, get(index));
  }

  String string(int index) {
    return as(index, CharSequence.class).toString();
  }

  int integer(int index) {
    return Conversions.integer(get(index));
  }

  long whole(int index) {
    return Conversions.number(Conversions.convert(get(index), Type.LONG, false)).longValue();
  }

  ZoneId zone(int index) {
    return as(index, ZoneId.class);
  }

  TemporalUnit unit(int index) {
    return as(index, TemporalUnit.class);
  }

  DateTimeFormatter formatter(int index) {
    return as(index, DateTimeFormatter.class);
  }

  /** As {@link Budget#charge}. */
  <T> T charge(T value) {
    return budget.charge(value);
  }

  Collection<?> elements(int index) {
    return as(index, Collection.class);
  }

  /** A numeric array or list. */
  double[] numbers(int index) {
    return elements(index).stream()
        .mapToDouble(element -> Conversions.number(element).doubleValue())
        .toArray();
  }

  Method.Lambda lambda(int index) {
    return as(index, Method.Lambda.class);
  }

  Predicate<@Nullable Object> predicate(int index) {
    Method.Lambda test = lambda(index);
    return element -> Conversions.flag(test.apply(element));
  }

  /** The order that a lambda gives, or for null the natural one. */
  Comparator<@Nullable Object> order(int index) {
    if (index >= values.length || get(index) == null) {
      return (left, right) -> Methods.compare(budget.chargeOrNull(left), right);
    }
    Method.Lambda order = lambda(index);
    return (left, right) -> Conversions.integer(order.apply(left, right));
  }
}
