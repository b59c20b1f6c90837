package dev.shardlab.script.runtime;

import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A value that comes from one of several nodes, and is read from it without boxing. */
public final class BranchNode implements ScriptNode {
  private final Supplier<ScriptNode> chooser;
  private final Kind kind;
  private final boolean givesNumber;

  public BranchNode(List<ScriptNode> candidates, Supplier<ScriptNode> chooser) {
    this.chooser = chooser;
    Kind first = candidates.get(0).kind();
    kind =
        candidates.stream().allMatch(candidate -> candidate.kind() == first) ? first : Kind.OBJECT;
    givesNumber = candidates.stream().allMatch(ScriptNode::givesNumber);
  }

  @Override
  public Kind kind() {
    return kind;
  }

  @Override
  public boolean givesNumber() {
    return givesNumber;
  }

  @Override
  public @Nullable Object get() {
    return chooser.get().get();
  }

  @Override
  public long asLong() {
    return chooser.get().asLong();
  }

  @Override
  public double asDouble() {
    return chooser.get().asDouble();
  }

  @Override
  public boolean test() {
    return chooser.get().test();
  }
}
