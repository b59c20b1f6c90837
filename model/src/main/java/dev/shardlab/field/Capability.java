package dev.shardlab.field;

/** Something that only some field types can do. */
public enum Capability {
  /** Values are split into tokens, and searched in a Lucene index instead of the column. */
  FULL_TEXT,
  /** It can be highlighted, and named in {@code _analyze}. */
  ANALYSIS,
  /** {@code prefix}, {@code wildcard}, {@code regexp} and {@code fuzzy}. */
  PATTERN_QUERIES,
  /** A full-text query includes it in a field pattern such as {@code *}. On unless denied. */
  FIELD_PATTERNS,
  /** A pattern in {@code highlight.fields} includes it. On unless denied. */
  HIGHLIGHT_PATTERNS,
  /** {@code docvalue_fields}. On unless denied. */
  DOCVALUE_FIELDS,
  /** Its mapping may have {@code copy_to}. On unless denied. */
  COPY_TO,
  /** It may be named in {@code index.sort}, if it can be sorted by. On unless denied. */
  INDEX_SORT,
  COLLAPSE,
  /** Its values are queries, as JSON. */
  STORED_QUERIES,
  /** It may be the timestamp field of a data stream. */
  TIMESTAMP,

  /**
   * {@code rank_feature}. Its column holds floats, which are inverted if a lower value is better.
   */
  RANK_FEATURE,
  /** With {@link #RANK_FEATURE}: a lower value is better. */
  NEGATIVE_IMPACT,
  /** Its column holds the triangles of shapes, as Lucene encodes them. */
  SHAPES,
  /** A document may give it only one value. */
  SINGLE_VALUE,
  /** An array of numbers is one value, as {@code [lon, lat]} is. */
  ARRAY_VALUES,
  /** Names below it, which the mapping does not list, are fields too: see {@link FieldType#key}. */
  KEYS,
  /** Significant terms take their background counts from the index's statistics. */
  TERM_STATISTICS,
  /** A sort knows each shard's least and greatest value before it searches. */
  MIN_MAX_SORT,
  /** A range query is compared with each shard's least and greatest value before it runs. */
  MIN_MAX_REWRITE,
  /** A shard knows how many different values it has at most, from their number or their range. */
  KNOWN_CARDINALITY,

  /** Aggregations get the name of the index instead of its values. */
  AGGREGATED_AS_INDEX_NAME,
  /** A sort skips documents by indexed values that are not those it compares. */
  SKIPS_BY_SCALED_VALUES
}
