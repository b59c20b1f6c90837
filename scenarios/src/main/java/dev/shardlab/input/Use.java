package dev.shardlab.input;

/** What a request does with a field. It settles the type of a field that has no mapping. */
enum Use {
  FILTER,
  RANGE,
  GROUP,
  ARITHMETIC,
  DATE,
  GEO,
  IP,
  FULL_TEXT,
  NESTED;

  static Use ofAggregation(String type) {
    return switch (type) {
      case "terms", "rare_terms", "significant_terms", "cardinality", "value_count", "missing" ->
          GROUP;
      case "date_histogram", "auto_date_histogram", "date_range" -> DATE;
      case "ip_range" -> IP;
      case "significant_text" -> FULL_TEXT;
      default -> type.startsWith("geo") ? GEO : ARITHMETIC;
    };
  }

  static Use ofQuery(String type) {
    if (type.startsWith("match") || type.equals("multi_match")) {
      return FULL_TEXT;
    }
    if (type.startsWith("geo_") || type.equals("_geo_distance")) {
      return GEO;
    }
    return type.equals("range") ? RANGE : FILTER;
  }
}
