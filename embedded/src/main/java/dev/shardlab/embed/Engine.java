package dev.shardlab.embed;

/** The engine whose answers, errors and headers a cluster gives. */
public enum Engine {
  /** Elasticsearch 7.17. */
  ES7,
  /** Elasticsearch 8.19. */
  ES8,
  /** Elasticsearch 9.2. */
  ES9,
  /** As {@link #ES9}, with the routing of indices that were created on 9.4 or later. */
  ES9_4,
  /** OpenSearch 2.19. */
  OS2,
  /** OpenSearch 3.5. */
  OS3
}
