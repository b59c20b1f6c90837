package dev.shardlab.mapping;

/** A search read a field that it had not said it reads. That is a defect, and never bad input. */
public final class FieldNotLoaded extends IllegalStateException {
  private static final long serialVersionUID = 1L;

  FieldNotLoaded(String name) {
    super("[" + name + "] is read, but was not loaded");
  }
}
