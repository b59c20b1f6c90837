package dev.shardlab.network;

import java.lang.System.Logger.Level;

/** The log of Shardlab's own defects. Nothing else is logged. */
public final class Defects {
  /** The name of the {@link System.Logger}. It is no package, which the embedded jar would move. */
  public static final String LOGGER = "shardlab";

  private Defects() {}

  public static void log(Throwable error) {
    // Looked up only now, since starting the logging system would slow every run.
    System.getLogger(LOGGER)
        .log(Level.ERROR, "This is a bug in Shardlab, not in your input", error);
  }
}
