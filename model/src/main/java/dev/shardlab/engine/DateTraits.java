package dev.shardlab.engine;

import static dev.shardlab.engine.Engine.ES8;
import static dev.shardlab.engine.Engine.OS2;
import static dev.shardlab.engine.Engine.OS3;

/** How the engines differ in reading and printing dates. */
public final class DateTraits {
  /** In a custom pattern, {@code Y} and {@code w} count ISO weeks, not weeks from Sunday. */
  public static final Trait ISO_WEEKS_IN_PATTERNS = Trait.since(OS2);

  /** {@code MMMM} prints "December". The root locale of the others knows only "Dec". */
  public static final Trait ENGLISH_NAMES_IN_PATTERNS = Trait.since(ES8, OS2).droppedIn(OS3);

  /** An aggregation's {@code time_zone} shifts an epoch value, as every range query's does. */
  public static final Trait LOCAL_EPOCHS_IN_AGGREGATIONS = Trait.since(OS2);

  private DateTraits() {}
}
