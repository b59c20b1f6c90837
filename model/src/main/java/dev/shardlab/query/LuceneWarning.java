package dev.shardlab.query;

import java.util.logging.Level;
import java.util.logging.Logger;
import org.apache.lucene.internal.vectorization.VectorizationProvider;

/** From Java 20, Lucene warns of a speed-up that it lacks when the first index is built. */
final class LuceneWarning {
  /** Held here, since a logger that is collected forgets its level. */
  private static final Logger LOG = Logger.getLogger(VectorizationProvider.class.getName());

  private LuceneWarning() {}

  static void silence() {
    LOG.setLevel(Level.SEVERE);
  }
}
