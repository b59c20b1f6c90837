package dev.shardlab.engine;

import static dev.shardlab.engine.Engine.OS2;
import static dev.shardlab.engine.Engine.OS3;

/** How the engines differ in reading and printing dates. */
public final class DateTraits {
  /** In a custom pattern, {@code Y} and {@code w} count ISO weeks, not weeks from Sunday. */
  public static final Trait ISO_WEEKS_IN_PATTERNS = Trait.of(OS2, OS3);

  private DateTraits() {}
}
