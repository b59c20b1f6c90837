package dev.shardlab.script.library;

import org.jspecify.annotations.Nullable;

/**
 * A method that scripts may call on a {@code T}. Tables find it by signature: {@code name/arity}.
 */
@FunctionalInterface
public interface Method<T> {
  @Nullable Object call(T self, Arguments args);

  /** A static method or a constructor. */
  @FunctionalInterface
  interface Static {
    @Nullable Object call(Arguments args);
  }

  /** A value that the host hands to scripts, with methods of its own. */
  interface Owner {
    /** Its method of that signature, if it has one. */
    @Nullable Method<Object> method(String signature);
  }

  /** A lambda of a script. */
  @FunctionalInterface
  interface Lambda {
    @Nullable Object apply(@Nullable Object... args);
  }
}
