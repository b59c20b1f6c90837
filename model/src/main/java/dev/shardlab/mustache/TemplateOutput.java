package dev.shardlab.mustache;

import dev.shardlab.engine.EngineException;
import java.io.Writer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The text that one rendering makes, with a limit on its length and on the work behind it. */
final class TemplateOutput extends Writer {
  /** Characters written, names looked up and turns of sections. */
  private static final int MAX_WORK = 20_000_000;

  private final StringBuilder text = new StringBuilder();
  private final @Nullable TemplateOutput parent;
  private long work;

  TemplateOutput() {
    this(null);
  }

  /** For the inside of a function, which counts against the limit of {@code parent}. */
  TemplateOutput(@Nullable TemplateOutput parent) {
    this.parent = parent;
  }

  /** The output is the outermost scope, since the library passes nothing else to a look-up. */
  static TemplateOutput of(List<Object> scopes) {
    return (TemplateOutput) scopes.get(0);
  }

  void spend(long amount) {
    work += amount;
    if (parent != null) {
      parent.spend(amount);
    } else if (work > MAX_WORK) {
      throw EngineException.illegalArgument(
          "a template may make at most [" + MAX_WORK + "] characters and steps");
    }
  }

  @Override
  public void write(char[] characters, int offset, int length) {
    spend(length);
    text.append(characters, offset, length);
  }

  @Override
  public void flush() {}

  @Override
  public void close() {}

  @Override
  public String toString() {
    return text.toString();
  }
}
