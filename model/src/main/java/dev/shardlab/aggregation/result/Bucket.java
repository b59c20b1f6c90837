package dev.shardlab.aggregation.result;

import com.fasterxml.jackson.databind.node.ObjectNode;

/**
 * One bucket of an answer.
 *
 * @param key equal for the same bucket in another run, and what {@code _key} means in a path: a
 *     String, a Number, or a List or Map of them
 * @param label the key as people read it, and its name in a keyed response
 * @param fields all that the response shows but {@code doc_count} and the children: {@code key},
 *     {@code key_as_string}, {@code from} and so on
 */
public record Bucket(Object key, String label, long docCount, ObjectNode fields, Results children) {
  public Bucket withChildren(Results others) {
    return new Bucket(key, label, docCount, fields, others);
  }
}
