package dev.shardlab.time;

import java.time.Instant;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/** One alternative of a {@link DateFormat}. */
interface SingleDateFormat {
  /** Null if the text is not in this format. */
  @Nullable Instant parse(String text, ZoneId zone, boolean roundUp);

  String print(Instant instant, ZoneId zone);
}
