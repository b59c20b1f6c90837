package dev.shardlab.script.runtime;

import dev.shardlab.script.syntax.Type;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An array of a script: a list of fixed length whose elements have one type. */
public final class FixedArray extends AbstractList<@Nullable Object> {
  private final Type element;
  private final List<@Nullable Object> values;

  public FixedArray(Type element, int length) {
    this.element = element;
    this.values = new ArrayList<>(Collections.nCopies(length, Conversions.zero(element)));
  }

  @Override
  public @Nullable Object get(int index) {
    return values.get(index);
  }

  @Override
  public @Nullable Object set(int index, @Nullable Object value) {
    return values.set(index, Conversions.convert(value, element, false));
  }

  @Override
  public int size() {
    return values.size();
  }
}
