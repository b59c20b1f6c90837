package dev.shardlab.engine;

import static dev.shardlab.engine.Engine.ES7;
import static dev.shardlab.engine.Engine.ES8;
import static dev.shardlab.engine.Engine.OS2;
import static dev.shardlab.engine.Engine.OS3;

/** How the engines differ in scripts and pipelines. */
public final class ScriptTraits {
  /** A document's date has Joda-Time's text, and its {@code dayOfWeek} is a number. */
  public static final Trait JODA_DATES = Trait.since(ES7).droppedIn(ES8, OS3);

  /** {@code moving_avg} has not been removed in favour of {@code moving_fn}. */
  public static final Trait MOVING_AVG = Trait.since(ES7).droppedIn(ES8);

  /** The gap policy {@code keep_values} exists. */
  public static final Trait KEEP_VALUES = Trait.since(ES7).droppedIn(OS2);

  /** {@code moving_percentiles}, {@code cumulative_cardinality} and {@code normalize} exist. */
  public static final Trait ANALYTICS_PIPELINES = Trait.since(ES7).droppedIn(OS2);

  /** {@code serial_diff} and {@code moving_avg} too need a histogram's empty buckets. */
  public static final Trait EVERY_SERIES_NEEDS_EMPTY_BUCKETS = Trait.since(OS2);

  /** The path of a sibling pipeline may pass through a single-bucket aggregation first. */
  public static final Trait SIBLING_PATH_ENTERS_ONE_BUCKET = Trait.since(ES8);

  /** A path that does not end at a number is an illegal argument, not a failure of execution. */
  public static final Trait BAD_PATH_IS_ILLEGAL_ARGUMENT = Trait.since(ES8);

  /** {@code field(name)} and {@code $(name, fallback)} read a document's values. */
  public static final Trait FIELD_FUNCTIONS = Trait.since(ES8);

  /** A document's date has those of Joda-Time's getters that do not hide one of Java's. */
  public static final Trait JODA_GETTERS = Trait.since(ES7).droppedIn(OS3);

  /** A {@code scripted_metric} has a state for each slice of a shard. */
  public static final Trait SLICES_SCRIPTED_METRIC = Trait.since(OS2);

  private ScriptTraits() {}
}
