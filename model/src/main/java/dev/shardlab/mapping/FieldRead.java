package dev.shardlab.mapping;

import java.util.List;

/**
 * One field that a parsed request reads, and how. Every query, aggregation, sort and script reports
 * these, so that only those fields are loaded, with types that suit them.
 *
 * @param name a path, or a pattern with {@code *}
 * @param values those that the request compares the field with
 */
public record FieldRead(String name, Use use, Role role, List<String> values) {
  /** What a script or a request that was not parsed may read: any field, in any way. */
  public static final FieldRead ANYTHING = optional("*", Use.ANY);

  /** The documents as they were written. Their fields are reported apart. */
  public static final FieldRead SOURCE = optional(MetaFields.SOURCE, Use.SHOWN);

  /** What is done with the values. */
  public enum Use {
    /** Only whether there is one. */
    EXISTS,
    /** Compared with whole values, as by {@code term}. */
    TERM,
    /** Matched as one string, as by {@code wildcard}. */
    PATTERN,
    RANGE,
    /** Analysed, as by {@code match}. */
    WORDS,
    /** Told apart, as by {@code terms} and {@code cardinality}. */
    GROUP,
    SORT,
    NUMBER,
    DATE,
    GEO,
    IP,
    /** The name is the path of nested documents. */
    NESTED,
    SCRIPT,
    /** Returned with a hit. */
    SHOWN,
    ANY
  }

  /** What it means to the request if no index has the field. */
  public enum Role {
    /** The documents are chosen by it. */
    FILTER,
    /** An aggregation has nothing else to work on. */
    VALUES,
    /** The request provides for that, as with {@code missing} or {@code ignore_unmapped}. */
    OPTIONAL
  }

  public static FieldRead filter(String name, Use use) {
    return filter(name, use, List.of());
  }

  public static FieldRead filter(String name, Use use, List<String> values) {
    return new FieldRead(name, use, Role.FILTER, values);
  }

  public static FieldRead optional(String name, Use use) {
    return new FieldRead(name, use, Role.OPTIONAL, List.of());
  }

  /** The same, made optional if the request provides for the field's absence. */
  public FieldRead optionalIf(boolean providedFor) {
    return providedFor ? new FieldRead(name, use, Role.OPTIONAL, values) : this;
  }

  public boolean isPattern() {
    return name.contains("*");
  }
}
