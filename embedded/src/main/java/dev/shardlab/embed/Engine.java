package dev.shardlab.embed;

/** The engine whose answers, errors and headers a cluster gives. */
public enum Engine {
  /** Elasticsearch 7.17. */
  ES7,
  /** Elasticsearch 8.19, which the clients of versions 8 and 9 accept. */
  ES8,
  /** OpenSearch 2.19. */
  OS2,
  /** OpenSearch 3.5. */
  OS3
}
