package dev.shardlab.query.text;

import dev.shardlab.mapping.Field;

/** A mapped field, and the boost that a query gives it. */
record WeightedField(Field field, float weight) {}
