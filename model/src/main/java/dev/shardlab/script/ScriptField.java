package dev.shardlab.script;

import dev.shardlab.script.library.Method;
import dev.shardlab.script.runtime.ContextFunction;
import java.util.AbstractCollection;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** {@code field(name)}: a field's values in the current document. An unmapped field has none. */
final class ScriptField extends AbstractCollection<Object> implements Method.Owner {
  private final List<Object> values;

  private ScriptField(LeafDocLookup document, @Nullable Object name) {
    this.values = document.containsKey(name) ? document.get(name) : List.of();
  }

  /** By signature. {@code $(name, fallback)} is short for {@code field(name).get(fallback)}. */
  static Map<String, ContextFunction> functions(LeafDocLookup document) {
    return Map.of(
        "field/1", arguments -> () -> new ScriptField(document, arguments.get(0).get()),
        "$/2",
            arguments ->
                () ->
                    new ScriptField(document, arguments.get(0).get())
                        .get(0, arguments.get(1).get()));
  }

  @Override
  public Iterator<Object> iterator() {
    return values.iterator();
  }

  @Override
  public int size() {
    return values.size();
  }

  @Override
  public @Nullable Method<Object> method(String signature) {
    return switch (signature) {
      case "get/1" -> (self, args) -> ((ScriptField) self).get(0, args.get(0));
      case "get/2" -> (self, args) -> ((ScriptField) self).get((int) args.number(0), args.get(1));
      default -> null;
    };
  }

  private @Nullable Object get(int index, @Nullable Object fallback) {
    return index >= 0 && index < values.size() ? values.get(index) : fallback;
  }
}
