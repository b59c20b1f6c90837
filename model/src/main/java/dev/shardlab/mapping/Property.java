package dev.shardlab.mapping;

/** What a name in a mapping's {@code properties} stands for. */
public sealed interface Property permits Field, ObjectProperty, Property.Alias {
  /** The dotted name from the root. */
  String path();

  /** Another name for the field at {@code target}, for searches only. */
  record Alias(String path, String target) implements Property {}
}
