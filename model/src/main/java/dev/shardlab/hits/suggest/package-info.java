/** The term, phrase and completion suggesters: what is asked, a shard's answer, and their merge. */
@NullMarked
package dev.shardlab.hits.suggest;

import org.jspecify.annotations.NullMarked;
