package dev.shardlab.script.compiler;

import dev.shardlab.script.library.Arguments;
import dev.shardlab.script.library.Method;
import dev.shardlab.script.library.Methods;
import dev.shardlab.script.runtime.Conversions;
import dev.shardlab.script.runtime.ScriptNode;
import dev.shardlab.script.syntax.ScriptError;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Calls and member accesses that are resolved at run time, by the class of the receiver. */
final class CallSites {
  /** A look-up by name that is repeated only when the class of the value changes. */
  private static final class Lookup {
    private final String description;
    private final Function<Object, @Nullable Method<Object>> finder;
    private @Nullable Class<?> known;
    private @Nullable Method<Object> method;

    Lookup(String description, Function<Object, @Nullable Method<Object>> finder) {
      this.description = description;
      this.finder = finder;
    }

    @Nullable Object call(@Nullable Object self, boolean nullSafe, Arguments arguments) {
      if (self == null) {
        if (nullSafe) {
          return null;
        }
        throw new NullPointerException("cannot access the " + description + " of a null reference");
      }
      if (self.getClass() != known) {
        method = finder.apply(self);
        known = self.getClass();
      }
      if (method == null) {
        throw new IllegalArgumentException(
            "dynamic %s of [%s] not found, or not supported by Shardlab"
                .formatted(description, Conversions.typeName(self)));
      }
      return method.call(self, arguments.evaluate(self));
    }
  }

  private CallSites() {}

  /** The node, with its failures pointing at that offset. */
  static ScriptNode withOffset(int offset, ScriptNode node) {
    return () -> {
      try {
        return node.get();
      } catch (RuntimeException e) {
        throw ScriptError.at(offset, e);
      }
    };
  }

  static ScriptNode call(
      ScriptNode target, String signature, boolean nullSafe, Arguments arguments) {
    Lookup lookup = new Lookup("method [" + signature + "]", self -> Methods.find(self, signature));
    return () -> lookup.call(target.get(), nullSafe, arguments);
  }

  /** A getter comes before a key of a map, so {@code map.empty} calls {@code isEmpty()}. */
  static ScriptNode member(ScriptNode target, String name, boolean nullSafe, Arguments none) {
    Method<Object> byKey = (map, arguments) -> element(map, name);
    Lookup lookup =
        new Lookup(
            "getter [" + name + "]",
            self -> {
              Method<Object> getter = Methods.getter(self, name);
              return getter == null && self instanceof Map ? byKey : getter;
            });
    return () -> lookup.call(target.get(), nullSafe, none);
  }

  static @Nullable Object element(@Nullable Object container, @Nullable Object key) {
    return container instanceof List<?> list
        ? list.get(position(list, key))
        : Conversions.as(Map.class, container).get(key);
  }

  @SuppressWarnings("unchecked") // A script's collections hold anything.
  static void store(@Nullable Object container, @Nullable Object key, @Nullable Object value) {
    if (container instanceof List<?> list) {
      ((List<Object>) list).set(position(list, key), value);
    } else {
      Conversions.as(Map.class, container).put(key, value);
    }
  }

  /** A negative index counts from the end. */
  private static int position(List<?> list, @Nullable Object key) {
    int index = Conversions.integer(key);
    return index < 0 ? index + list.size() : index;
  }
}
