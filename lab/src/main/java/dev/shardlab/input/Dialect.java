package dev.shardlab.input;

/** What a file's format says about how its values are written. */
enum Dialect {
  /** It tells numbers from strings. */
  JSON,
  CSV,
  /** As spreadsheets write where the comma is the decimal mark. */
  SEMICOLON_CSV,
  /** As Kibana's Discover exports: see {@link KibanaCsv}. */
  KIBANA_CSV
}
