package dev.shardlab.engine;

import static dev.shardlab.engine.Engine.ES7;
import static dev.shardlab.engine.Engine.ES8;
import static dev.shardlab.engine.Engine.OS2;
import static dev.shardlab.engine.Engine.OS3;

/** How the engines differ in scripts and pipelines. */
public final class ScriptTraits {
  /** A document's date has Joda-Time's methods too, and its {@code dayOfWeek} is a number. */
  public static final Trait JODA_DATES = Trait.of(ES7, OS2);

  /** {@code moving_avg} has not been removed in favour of {@code moving_fn}. */
  public static final Trait MOVING_AVG = Trait.of(ES7, OS2, OS3);

  /** The gap policy {@code keep_values} exists. */
  public static final Trait KEEP_VALUES = Trait.of(ES7, ES8);

  private ScriptTraits() {}
}
