package dev.shardlab.query.term;

import dev.shardlab.query.Query;
import dev.shardlab.query.plan.TermPattern;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Supplier;

/**
 * The latest few patterns, compiled. Compiling costs more than most searches with one do, and each
 * shard of each request would repeat it. Safe for many threads.
 */
final class CompiledPatterns {
  private static final int MAX_PATTERNS = 64;
  private static final long MAX_BYTES_EACH = 128 << 10;

  /** The query with its pattern as the field's normalizer left it, and the field's own path. */
  record Key(Query query, String normalized, String path) {}

  private static final Map<Key, TermPattern.Compiled> LEAST_RECENT_FIRST =
      Collections.synchronizedMap(
          new LinkedHashMap<>(MAX_PATTERNS, 0.75f, true) {
            @Override
            protected boolean removeEldestEntry(Map.Entry<Key, TermPattern.Compiled> eldest) {
              return size() > MAX_PATTERNS;
            }
          });

  private CompiledPatterns() {}

  static TermPattern.Compiled get(Key key, Supplier<TermPattern.Compiled> compile) {
    TermPattern.Compiled pattern = LEAST_RECENT_FIRST.get(key);
    if (pattern == null) {
      pattern = compile.get();
      if (pattern.ramBytesUsed() <= MAX_BYTES_EACH) {
        LEAST_RECENT_FIRST.put(key, pattern);
      }
    }
    return pattern;
  }
}
