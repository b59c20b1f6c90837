package dev.shardlab.document;

/** Where the value of a key in a document goes. */
sealed interface PropertyTarget permits FieldTarget, ObjectTarget {}
